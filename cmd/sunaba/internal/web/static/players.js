// The players' page, which only watches.
/** @import { Scene } from "./types.js" */
import { el } from "./dom.js";
import { fill } from "./redraw.js";
import { follow } from "./feed.js";
import { drawBoard } from "./table/board.js";
import { logPanel } from "./table/log.js";
import { drawRoster, drawTitle } from "./table/roster.js";
import { themeButton } from "./theme.js";
import { say } from "./words.js";

const header = el("header", { class: "top" });
const stage = el("div", { class: "stage" });
const log = logPanel();
document.body.append(header, el("main", {}, el("section", { class: "table-screen players" }, stage, el("aside", { class: "talk" }, log.element))));

follow((_, /** @type {Scene} */ scene) => {
  document.documentElement.lang = scene.Lang;
  document.title = say("Players' screen · sunaba", "プレイヤー画面 · sunaba");
  fill(header, drawTitle(scene), themeButton());
  const waiting = el("p", { class: "empty" }, say("Waiting for the GM to begin.", "GMが戦闘を始めるのを待っています。"));
  fill(stage, scene.Units ? [drawBoard(scene), drawRoster(scene)] : waiting);
  log.show(scene.Log, 0);
});
