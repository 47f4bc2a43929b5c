// Searching and reading the rules.
/** @import { Rule, RuleGroup, RuleSummary } from "../types.js" */
import { Cancelled, call, latestOnly, messageOf } from "../api.js";
import { openDialog } from "../dialogs.js";
import { button, debounced, each, el } from "../dom.js";
import { fill, isOutdated } from "../redraw.js";
import { say } from "../words.js";
import { drawCode } from "./code.js";

/** @param {RuleSummary} summary */
async function openRule(summary) {
  const body = el("div", { class: "rule" }, el("p", { class: "faint" }, say("Reading…", "読み込み中…")));
  openDialog(summary.Name, [el("p", {}, summary.Doc), body], "large");
  /** @type {Rule} */
  const rule = await call("rules/read", { Kind: summary.Kind, Name: summary.Name });
  fill(body,
    each(rule.Source, (source) => [el("p", { class: "faint" }, `${source.File}:${source.Line}`), drawCode(source.Text, source.Line)]),
    rule.More && el("pre", { tabindex: 0 }, rule.More));
}

/** @param {RuleGroup} group @param {boolean} isOpen */
function drawGroup(group, isOpen) {
  const rows = group.Entries.map((entry) =>
    el("li", {}, button([el("span", {}, entry.Doc), el("code", {}, entry.Name)], () => openRule(entry), { class: "row" })));
  return el("details", { open: isOpen },
    el("summary", {}, group.Heading.replace(/。$/, ""), " ", el("span", { class: "chip aside" }, String(rows.length))),
    el("ul", { class: "rows" }, rows));
}

export function lookupPanel() {
  const label = say("Search the rules", "ルールを探す");
  const input = el("input", { type: "search", class: "search", "aria-label": label, placeholder: say("damage, critical, dodge…", "ダメージ、クリティカル、防御…") });
  const results = el("div", { class: "found" });
  const find = latestOnly("rules/find");

  async function show() {
    try {
      const groups = await find({ Query: input.value });
      if (!isOutdated(results, [groups, input.value])) return;
      fill(results, each(groups, (/** @type {RuleGroup} */ group) => drawGroup(group, input.value !== "")));
    } catch (fault) {
      if (!(fault instanceof Cancelled) && isOutdated(results, messageOf(fault))) fill(results, el("p", { class: "empty" }, messageOf(fault)));
    }
  }

  input.addEventListener("input", debounced(150, show));
  return { element: el("section", {}, el("h1", {}, label), input, results), show };
}
