/** Loads the styles, connects to the feed and draws the dashboard. */
import "uplot/dist/uPlot.min.css";
import "./style/base.css";
import "./style/frame.css";
import "./style/parts.css";
import "./style/charts.css";
import "./style/tune.css";
import "./style/views.css";
import "./style/goals.css";
import "./style/aspects.css";
import { render } from "preact";
import { connect } from "./api/feed";
import { App } from "./app/App";

document.querySelector(".door")?.remove();
connect();
// A canvas does not redraw its text when a font arrives.
void document.fonts
  .load("1em Inter")
  .finally(() => render(<App />, document.getElementById("app")!));
