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
  icon: IconName;
  /** Ends the sentence "Once one has, this view shows…", before any game has connected. */
  shows: string;
  Body: () => VNode;
}

export const VIEWS: View[] = [
  {
    path: "live",
    name: "Live",
    icon: "live",
    Body: LiveView,
    shows: "who is playing, and what is happening to them",
  },
  {
    path: "tune",
    name: "Tune",
    icon: "tune",
    Body: TuneView,
    shows: "a control for each of its parameters",
  },
  {
    path: "aspects",
    name: "Aspects",
    icon: "edit",
    Body: AspectsView,
    shows: "its advice, to edit while it runs",
  },
  {
    path: "goals",
    name: "Goals",
    icon: "goal",
    Body: GoalsView,
    shows: "how near each player is to the targets that you set",
  },
  {
    path: "cohorts",
    name: "Cohorts",
    icon: "split",
    Body: CohortsView,
    shows: "how groups of its players fare on different values",
  },
  {
    path: "rounds",
    name: "Rounds",
    icon: "rounds",
    Body: RoundsView,
    shows: "win rates by level, difficulty, player and revision",
  },
  {
    path: "sessions",
    name: "Sessions",
    icon: "sessions",
    Body: SessionsView,
    shows: "every run of it, down to single hits",
  },
  {
    path: "explore",
    name: "Explore",
    icon: "explore",
    Body: ExploreView,
    shows: "histograms and heat maps of what it reports",
  },
  {
    path: "patterns",
    name: "Patterns",
    icon: "states",
    Body: PatternsView,
    shows: "its patterns as state diagrams",
  },
  {
    path: "sql",
    name: "SQL",
    icon: "table",
    Body: SqlView,
    shows: "the answer to any query about its rounds and hits",
  },
  {
    path: "join-points",
    name: "Join points",
    icon: "code",
    Body: JoinPointsView,
    shows: "the functions that its aspects were woven into",
  },
];
