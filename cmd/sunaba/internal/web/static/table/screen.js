// The table's screen.
/** @import { Dropped } from "../drop.js" */
/** @import { Screen, Unit } from "../types.js" */
import { call, click, run } from "../api.js";
import { openDialog } from "../dialogs.js";
import { each, el } from "../dom.js";
import { fill } from "../redraw.js";
import { acceptCharacters } from "../drop.js";
import { on, table } from "../store.js";
import { say } from "../words.js";
import { drawWhy } from "./blocks.js";
import { drawBoard } from "./board.js";
import { consolePanel } from "./console.js";
import { logPanel } from "./log.js";
import { questionPanel } from "./question.js";
import { drawRoster, drawTitle } from "./roster.js";
import { drawToolbar } from "./toolbar.js";
import { editBar, openUnit } from "./unit.js";

/** @param {number} line */
async function explain(line) {
  const explanations = await call("why", { Revision: table.Revision, Line: line });
  openDialog(say("Why?", "なぜ？"), each(explanations, drawWhy));
}

/** @param {Dropped} dropped */
function addCharacters(dropped) {
  return click("add", dropped);
}

/** On the board, a click on a unit that the open question offers is the answer. @param {(unit: Unit) => unknown} open */
function boardHands(open) {
  const { Question: question, Revision: revision } = table;
  const targets = each(question?.IsGathered ? null : question?.Choices, (choice) => (choice.Unit ? choice.Label : ""));
  const onUnit = (/** @type {Unit} */ unit) => {
    const at = targets.indexOf(unit.Name);
    return at < 0 ? open(unit) : click("answer", { Choice: at }, revision);
  };
  return { targets, onUnit };
}

/** @param {KeyboardEvent} event @param {HTMLInputElement} commandLine */
function useShortcut(event, commandLine) {
  if (event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
  const withControl = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (key === "/" && !withControl) commandLine.focus();
  else if (key === "z" && withControl) run(event.shiftKey ? "redo" : "undo");
  else if (key === "y" && withControl) run("redo");
  else return;
  event.preventDefault();
}

/** @returns {Screen} */
export function tableScreen() {
  const heading = el("div", { class: "heading" });
  const stage = el("div", { class: "stage" });
  const question = questionPanel();
  const log = logPanel(explain);
  const commands = consolePanel();
  const element = el("section", { class: "table-screen" },
    el("div", { class: "play" }, heading, stage, question.element),
    el("aside", { class: "talk" }, log.element, commands.element));

  const open = (/** @type {Unit} */ unit) => openUnit(unit.Name, question.focusDefault);

  function draw() {
    fill(heading, drawTitle(table, table.Houses), drawToolbar(addCharacters));
    const empty = el("p", { class: "empty" }, table.HasRules
      ? say("Drop or paste characters here to gather them for a fight.", "キャラクターをここにドロップするか貼り付けると、戦闘に加わります。")
      : say("Dice work without a fight. Type 2d6+1 in the command line.", "ダイスは戦闘なしでも振れます。コマンド欄に 2d6+1 と入力してください。"));
    const { scrollTop } = stage;
    fill(stage, table.Units ? [drawBoard(table, boardHands(open)), drawRoster(table, { onUnit: open, onBar: editBar })] : empty);
    stage.scrollTo(0, scrollTop);
    log.show(table.Log, table.FirstLine);
  }

  on("table", draw);
  draw();
  acceptCharacters(element, addCharacters);
  document.addEventListener("keydown", (event) => element.hidden || useShortcut(event, commands.input));
  return { element, show: question.focusDefault };
}
