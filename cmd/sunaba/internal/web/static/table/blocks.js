// What a command has to say.
/** @import { Block, Explanation, Reason, SheetSection } from "../types.js" */
import { button, classes, each, el } from "../dom.js";
import { say } from "../words.js";
import { drawLine } from "./log.js";

/** @param {Reason[]} reasons */
function drawReasons(reasons) {
  return el("table", { class: "reasons" }, reasons.map((reason) => el("tr", {},
    reason.Cells.map((cell) => el("td", {}, cell)),
    el("td", { class: classes("source", reason.House && "house") }, reason.Place))));
}

/** @param {Explanation} why */
export function drawWhy(why) {
  return el("div", { class: "why" },
    drawLine({ Level: 1, Text: why.Sentence, Secret: false, HasWhy: false }),
    each(why.Sums, drawReasons),
    why.Rules && [el("h3", {}, say("The rules behind it", "関わったルール")), drawReasons(why.Rules)]);
}

/** @param {SheetSection[] | null | undefined} sections @param {(number: number) => unknown} [onPalette] runs a line of the palette */
export function drawSheet(sections, onPalette) {
  return el("div", { class: "sheet" }, each(sections, (section) => [
    el("h3", {}, section.Title),
    section.Rows.map((row, at) => {
      const text = row.join(say(", ", "、"));
      return section.IsPalette && onPalette ? button(text, () => onPalette(at + 1), { class: "row" }) : el("p", {}, text);
    }),
  ]));
}

/** @param {string[]} row */
function drawRow(row) {
  return el("tr", {}, row.length === 1 ? el("th", { colspan: 3 }, row[0]) : row.map((cell) => el("td", {}, cell)));
}

/** @param {Block} block */
export function drawBlock(block) {
  switch (block.Kind) {
    case "code":
      return el("pre", { tabindex: 0 }, block.Text);
    case "rows":
      return el("table", { class: "listing" }, each(block.Rows, drawRow));
    case "lines":
      return el("div", {}, each(block.Lines, (line) => drawLine(line)));
    case "why":
      return block.Why && drawWhy(block.Why);
    case "sheet":
      return [el("h2", {}, block.Text), drawSheet(block.Sheet)];
    default:
      return el("p", { class: `note ${block.Kind}` }, block.Text);
  }
}
