import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/parts.css";
import "./styles/frame.css";
import { render } from "preact";
import { Pair } from "./pairing/pair.tsx";
import { connect } from "./shell/connection.ts";
import { Frame } from "./shell/frame.tsx";
import { followTheme } from "./shell/theme.ts";

const pairing = location.pathname === "/pair";
followTheme();
if (!pairing) connect();
render(pairing ? <Pair /> : <Frame />, document.getElementById("app") as HTMLElement);
