import "uplot/dist/uPlot.min.css";
import "./style/base.css";
import "./style/frame.css";
import "./style/parts.css";
import "./style/charts.css";
import "./style/tune.css";
import "./style/views.css";
import { render } from "preact";
import { connect } from "./api/feed";
import { App } from "./app/App";

connect();
render(<App />, document.getElementById("app")!);
