// The form that asks for a report on a fight. It only spells the words of the command.
/** @import { Child } from "../dom.js" */
/** @import { Rules, Variable } from "../types.js" */
import { call } from "../api.js";
import { button, each, el, field, select } from "../dom.js";
import { fill } from "../redraw.js";
import { table } from "../store.js";
import { grouped, say } from "../words.js";

/** What the form holds, by the names of its inputs. @type {Record<string, string>} */
const chosen = { kind: "sim", trials: "10000", percent: "50", best: "" };

/** @param {string} name @param {string} label @param {[string, string][]} choices @param {() => void} redraw */
function choice(name, label, choices, redraw) {
  if (!choices.some(([value]) => value === chosen[name])) chosen[name] = choices[0]?.[0] ?? "";
  const onChoice = (/** @type {string} */ value) => {
    chosen[name] = value;
    redraw();
  };
  return field(label, select(choices, chosen[name], onChoice, { "data-key": name }));
}

/** @param {string} name @param {string} label */
function number(name, label) {
  const input = el("input", { value: chosen[name], inputmode: "decimal", "data-key": name });
  input.addEventListener("input", () => (chosen[name] = input.value.trim()));
  return field(label, input);
}

/** @param {string[]} words @returns {[string, string][]} */
function plainChoices(words) {
  return [...new Set(words)].map((word) => [word, word]);
}

/** @returns {[string, string][]} */
function sides() {
  return each(table.Sides, (side) => [side.Name, side.Label]);
}

/** Fills in a range around a number, whenever another is chosen. @param {Variable} variable */
function suggestRange(variable) {
  const subject = JSON.stringify([variable, chosen.from]);
  if (chosen.rangeOf === subject) return;
  const step = Math.max(1, Math.round(variable.Value / 8));
  const least = Math.max(Math.min(1, variable.Value), variable.Value - 4 * step);
  // In a fight that has begun, a bar cannot go above its greatest.
  const isBar = table.Units?.some((unit) => unit.Bars?.some((bar) => bar.Name === variable.Key || bar.Label === variable.Key));
  const most = isBar && chosen.from === "here" ? variable.Value : variable.Value + 4 * step;
  const value = Math.min(most, variable.Value + step);
  Object.assign(chosen, { rangeOf: subject, least: String(least), most: String(most), step: String(step), value: String(value) });
}

/** Asks for a unit, and then for one of its numbers. @param {Rules} rules @param {() => void} redraw */
function keyFields(rules, redraw) {
  const owners = new Map(each(rules.Variables, (variable) => [variable.Owner, variable.Label]));
  const owner = choice("owner", say("Whose", "誰の"), [...owners], redraw);
  const variables = (rules.Variables ?? []).filter((variable) => variable.Owner === chosen.owner);
  const names = variables.map((variable) => variable.Key);
  // The first bar is what a GM most often wants to vary.
  const bar = table.Units?.[0].Bars?.[0];
  chosen.key ||= names.find((name) => name === bar?.Name || name === bar?.Label) ?? "";
  const key = choice("key", say("Value", "どの値"), plainChoices(names), redraw);
  const current = variables.find((variable) => variable.Key === chosen.key);
  if (current) suggestRange(current);
  return [owner, key];
}

/** @param {Rules} rules @returns {[string, string][]} */
function variants(rules) {
  const houses = (rules.Houses ?? []).filter((house) => !house.IsOn);
  const options = (rules.Options ?? []).flatMap((option) => (option.Choices ?? [])
    .filter(([value]) => value !== option.Value)
    .map(([, label]) => `${option.Label}=${label}`));
  return [...plainChoices(houses.map((house) => house.Label)), ...plainChoices(options), ["", say("A unit's value…", "ユニットの値…")]];
}

/** @typedef {{label: string, about: string, fields: (rules: Rules, redraw: () => void) => Child, words: () => string[]}} Kind */

/** @returns {Record<string, Kind>} */
function kinds() {
  const key = () => `${chosen.owner}.${chosen.key}`;
  const range = () => [number("least", say("From", "下限")), number("most", say("To", "上限"))];
  return {
    sim: {
      label: say("Who wins?", "勝率"),
      about: say("Plays the fight many times, by tactics.", "戦闘を自動で何度も行い、勝率を求めます。"),
      fields: () => null,
      words: () => [],
    },
    compare: {
      label: say("Compare", "比較"),
      about: say("Measures what one change does, on the same dice.", "同じ出目で試して、1つの変更で結果がどれだけ変わるかを測ります。"),
      fields: (rules, redraw) => [
        choice("variant", say("The change", "変更"), variants(rules), redraw),
        !chosen.variant && [keyFields(rules, redraw), number("value", say("Becomes", "変更後"))],
      ],
      words: () => ["--with", chosen.variant || `${key()}=${chosen.value}`],
    },
    sweep: {
      label: say("Sweep", "走査"),
      about: say("Plays the fight over a range of one value.", "1つの値を少しずつ変えながら試します。"),
      fields: (rules, redraw) => [keyFields(rules, redraw), range(), number("step", say("Step", "刻み"))],
      words: () => ["--vary", `${key()}=${chosen.least}..${chosen.most}:${chosen.step}`],
    },
    tune: {
      label: say("Tune", "調整"),
      about: say("Finds the value that gives a side the chance that you want.", "狙った勝率になる値を探します。"),
      fields: (rules, redraw) => [
        keyFields(rules, redraw),
        range(),
        choice("side", say("Side", "陣営"), sides(), redraw),
        number("percent", say("Should win (%)", "目標の勝率（%）")),
      ],
      words: () => ["--vary", `${key()}=${chosen.least}..${chosen.most}`, "--goal", `${chosen.side}=${chosen.percent}%`],
    },
    solve: {
      label: say("Exact", "厳密解"),
      about: say("Works out a small fight exactly.", "小さな戦闘の勝率を、厳密に計算します。"),
      fields: () => null,
      words: () => [],
    },
  };
}

/** @param {Rules} rules */
async function submit(rules) {
  const words = kinds()[chosen.kind].words();
  if (chosen.kind !== "solve") words.push("-n", chosen.trials);
  if (chosen.best) words.push("--best", chosen.best);
  await call("measure", { Name: chosen.kind, Encounter: chosen.from === "start" ? rules.Encounter : "", Words: words });
}

/** @param {HTMLElement} element @param {Rules} rules */
export function drawRequest(element, rules) {
  const redraw = () => drawRequest(element, rules);
  const kind = kinds()[chosen.kind];
  const tabs = Object.entries(kinds()).map(([name, { label }]) => button(label, () => {
    chosen.kind = name;
    redraw();
  }, { "aria-pressed": String(name === chosen.kind), "data-key": name }));
  /** @type {[string, string][]} */
  const starts = [["start", say("The start, as the file has it", "戦闘の最初から（ファイルの内容）")], ["here", say("The table, as it is now", "卓の今の状況から")]];
  const counts = [1000, 10000, 100000, 1000000];
  fill(element,
    el("div", { class: "segments" }, tabs),
    el("p", { class: "faint" }, kind.about),
    el("div", { class: "fields" },
      choice("from", say("Play from", "試す範囲"), starts.slice(rules.IsAtTable ? 0 : 1), redraw),
      kind.fields(rules, redraw),
      chosen.kind !== "solve" && choice("trials", say("Fights", "試行回数"), counts.map((count) => [String(count), grouped(count)]), redraw),
      choice("best", say("Search for the best play of", "最善手を探す陣営"), [["", say("no one", "なし")], ...sides()], redraw)),
    button(say("Calculate", "計算する"), () => submit(rules), { class: "primary", "data-key": "calculate" }));
}
