/** The dashboard's views, in the order of the menu. Each owns the addresses that begin with its path. */
import type { VNode } from "preact";
import type { IconName } from "../parts/Icon";
import { AspectsView } from "../views/aspects/AspectsView";
import { CohortsView } from "../views/cohorts/CohortsView";
import { ExploreView } from "../views/explore/ExploreView";
import { GoalsView } from "../views/goals/GoalsView";
import { JoinPointsView } from "../views/joinpoints/JoinPointsView";
import { LiveView } from "../views/live/LiveView";
import { PatternsView } from "../views/patterns/PatternsView";
import { RoundsView } from "../views/rounds/RoundsView";
import { SessionsView } from "../views/sessions/SessionsView";
import { SqlView } from "../views/sql/SqlView";
import { TuneView } from "../views/tune/TuneView";

export interface View {
  path: string;
  name: string;
  group: (typeof GROUPS)[number];
  icon: IconName;
  /** Ends the sentence "Once one has, this view shows…", before any game has connected. */
  shows: string;
  Body: () => VNode;
}

/** The menu groups them by what a designer is doing. */
export const GROUPS = ["Watch", "Change", "Learn", "Set up"] as const;

export const VIEWS: View[] = [
  {
    path: "live",
    name: "Live",
    group: "Watch",
    icon: "live",
    Body: LiveView,
    shows: "who is playing, and what is happening to them",
  },
  {
    path: "sessions",
    name: "Sessions",
    group: "Watch",
    icon: "sessions",
    Body: SessionsView,
    shows: "every run of it, down to single hits",
  },
  {
    path: "patterns",
    name: "Patterns",
    group: "Watch",
    icon: "states",
    Body: PatternsView,
    shows: "its patterns as state diagrams",
  },
  {
    path: "tune",
    name: "Tune",
    group: "Change",
    icon: "tune",
    Body: TuneView,
    shows: "a control for each of its parameters",
  },
  {
    path: "aspects",
    name: "Aspects",
    group: "Change",
    icon: "edit",
    Body: AspectsView,
    shows: "its advice, to edit while it runs",
  },
  {
    path: "goals",
    name: "Goals",
    group: "Change",
    icon: "goal",
    Body: GoalsView,
    shows: "how near each player is to the targets that you set",
  },
  {
    path: "cohorts",
    name: "Cohorts",
    group: "Change",
    icon: "split",
    Body: CohortsView,
    shows: "how groups of its players fare on different values",
  },
  {
    path: "rounds",
    name: "Rounds",
    group: "Learn",
    icon: "rounds",
    Body: RoundsView,
    shows: "win rates by level, difficulty, player and revision",
  },
  {
    path: "explore",
    name: "Explore",
    group: "Learn",
    icon: "explore",
    Body: ExploreView,
    shows: "histograms and heat maps of what it reports",
  },
  {
    path: "sql",
    name: "SQL",
    group: "Learn",
    icon: "table",
    Body: SqlView,
    shows: "the answer to any query about its rounds and hits",
  },
  {
    path: "join-points",
    name: "Join points",
    group: "Set up",
    icon: "code",
    Body: JoinPointsView,
    shows: "the functions that its aspects were woven into",
  },
];
