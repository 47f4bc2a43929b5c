// The units in turn order, with their bars and conditions.
/** @import { Bar, Scene, Unit } from "../types.js" */
import { button, classes, each, el } from "../dom.js";
import { say } from "../words.js";

/** @typedef {{onUnit: (unit: Unit) => unknown, onBar: (unit: Unit, bar: Bar) => unknown}} Hands */

/** @param {Bar} bar */
export function gauge(bar) {
  const share = bar.Max > 0 ? Math.min(1, Math.max(0, bar.Value / bar.Max)) : 0;
  return el("span", { class: classes("gauge", share <= 1 / 3 && "low", share > 1 / 3 && share <= 1 / 2 && "half"), "--share": share });
}

/** @param {Unit} unit @param {Bar} bar @param {Hands} [hands] */
function drawBar(unit, bar, hands) {
  const parts = [el("span", { class: "label" }, bar.Label), el("span", { class: "figure" }, el("b", {}, String(bar.Value)), `/${bar.Max}`), gauge(bar)];
  if (!hands) return el("div", { class: "bar" }, parts);
  return button(parts, () => hands.onBar(unit, bar), { class: "bar", "data-key": `bar ${unit.Name} ${bar.Name}`, title: say("Change it", "値を変える") });
}

/** @param {Scene} scene @param {Unit} unit @param {number} at @param {Hands} [hands] */
function drawUnit(scene, unit, at, hands) {
  const side = scene.Sides?.find((other) => other.Name === unit.Side);
  const name = hands ? button(unit.Name, () => hands.onUnit(unit), { class: "name", "data-key": `unit ${unit.Name}` }) : el("span", { class: "name" }, unit.Name);
  const attributes = { class: classes("unit", unit.Acting && "acting", unit.Out && "out"), "--side": unit.Color, "aria-current": unit.Acting && "true" };
  return el("li", attributes,
    el("div", { class: "who" }, el("span", { class: "rank" }, String(at + 1)), name, el("span", { class: "side" }, side?.Label)),
    el("div", { class: "bars" }, each(unit.Bars, (bar) => drawBar(unit, bar, hands))),
    el("div", { class: "chips" },
      each(unit.Conditions, (condition) => el("span", { class: "chip" }, condition)),
      each(unit.FreeConditions, (condition) => el("span", { class: "chip own" }, condition)),
      hands && unit.Auto && el("span", { class: "chip aside" }, say("auto", "自動")),
      unit.Hidden && el("span", { class: "chip aside" }, say("hidden", "秘匿"))));
}

/** @param {Scene} scene @param {Hands} [hands] */
export function drawRoster(scene, hands) {
  const title = say("Turn order", "行動順");
  return el("section", { class: "order" },
    el("h2", {}, title),
    el("ol", { class: "roster", "aria-label": title }, each(scene.Units, (unit, at) => drawUnit(scene, unit, at, hands))));
}

/** @param {Scene} scene @param {string[] | null} [houses] */
export function drawTitle(scene, houses) {
  return el("div", { class: "title" },
    el("h1", {}, scene.Title || scene.Game || "sunaba"),
    (scene.Outcome || scene.Round) && el("span", { class: "round" }, scene.Outcome || scene.Round),
    scene.Title && scene.Title !== scene.Game && el("span", { class: "faint game" }, scene.Game),
    each(houses, (house) => el("span", { class: "chip own", title: say("A house rule that is on", "使用中のハウスルール") }, house)));
}
