// The command line, which takes all that the prompt does, and the reply to its last line.
/** @import { Child } from "../dom.js" */
import { Cancelled, change, messageOf } from "../api.js";
import { button, each, el, isComposing } from "../dom.js";
import { fill } from "../redraw.js";
import { reportCards } from "../odds/report.js";
import { on, reports, table } from "../store.js";
import { say } from "../words.js";
import { drawBlock } from "./blocks.js";
import { completionList } from "./completion.js";

/** The lines that this tab has entered, which the arrow keys bring back. @param {HTMLInputElement} input */
function lineHistory(input) {
  const mostLines = 200;
  /** @type {string[]} */
  const lines = JSON.parse(sessionStorage.getItem("history") ?? "[]");
  let at = lines.length;
  let unfinished = "";
  return {
    /** @param {string} line */
    add(line) {
      if (line.trim() && line !== lines.at(-1)) lines.push(line);
      at = lines.length;
      sessionStorage.setItem("history", JSON.stringify(lines.slice(-mostLines).filter((kept) => kept.length < 1000)));
    },
    /** @param {number} step */
    move(step) {
      if (at === lines.length) unfinished = input.value;
      at = Math.min(lines.length, Math.max(0, at + step));
      input.value = lines[at] ?? unfinished;
    },
  };
}

export function consolePanel() {
  const input = el("input", {
    class: "command", role: "combobox", "aria-controls": "completions", "aria-expanded": "false", "aria-label": say("Command", "コマンド"),
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", value: sessionStorage.getItem("line") ?? "",
  });
  const reply = el("div", { class: "reply", "aria-live": "polite", hidden: true });
  const completions = completionList(input);
  const history = lineHistory(input);
  let reportID = 0;
  const report = reportCards(() => [reports.get(reportID)].filter((found) => found !== undefined));

  /** @param {Child[]} said @param {number} id that of a report to show with it, or 0 */
  function showReply(said, id = 0) {
    reportID = id;
    report.show();
    reply.hidden = said.length === 0 && id === 0;
    fill(reply, button("×", () => showReply([]), { class: "quiet close", "aria-label": say("Close", "閉じる") }), said, report.element);
    reply.scrollTo(0, 0);
  }

  /** A line that fails stays in the input, to be mended. */
  async function enter() {
    const line = input.value;
    completions.close();
    history.add(line);
    try {
      const outcome = await change("enter", { Line: line }, table.Revision);
      if (input.value.startsWith(line)) input.value = input.value.slice(line.length);
      showReply(each(outcome.Blocks, drawBlock), outcome.Report);
    } catch (fault) {
      if (!(fault instanceof Cancelled)) showReply([drawBlock({ Kind: "fault", Text: messageOf(fault) })]);
    }
  }

  input.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (completions.useKey(event)) event.preventDefault();
    else if (event.key === "Enter") enter();
    else if (event.key === "Escape") showReply([]);
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      history.move(event.key === "ArrowUp" ? -1 : 1);
    }
  });
  addEventListener("pagehide", () => sessionStorage.setItem("line", input.value));

  const showPlaceholder = () => {
    input.placeholder = table.InLua ? say("Lua. Type exit to go back.", "Lua の入力中です。「終了」で戻ります。") : say("2d6+1, a command, or help", "2d6+1、コマンド、「ヘルプ」");
  };
  on("table", showPlaceholder);
  showPlaceholder();
  const line = el("div", { class: "command-line" }, completions.element, input, button(say("Enter", "実行"), enter));
  return { element: el("div", { class: "console" }, reply, line), input };
}
