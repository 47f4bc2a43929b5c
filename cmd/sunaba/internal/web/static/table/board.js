// The board: who stands where, in groups or along a line.
/** @import { Scene, Unit } from "../types.js" */
import { classes, each, el } from "../dom.js";
import { gauge } from "./roster.js";

/** How the GM's board responds. targets names the units that answer the open question. @typedef {{onUnit: (unit: Unit) => unknown, targets: string[]}} Hands */

/** @param {Unit} unit @param {Hands} [hands] */
function token(unit, hands) {
  const attributes = {
    class: classes("token", unit.Acting && "acting", unit.Out && "out", !!hands?.targets.includes(unit.Name) && "target"),
    "--side": unit.Color,
    "data-key": `token ${unit.Name}`,
    "data-facing": unit.Facing || undefined,
    onclick: hands && (() => hands.onUnit(unit)),
  };
  return el(hands ? "button" : "div", attributes,
    el("span", { class: "name" }, unit.Name),
    unit.Bars && gauge(unit.Bars[0]),
    each(unit.Marks, (mark) => el("span", { class: "mark" }, mark)));
}

/** Sorts the units by place, and within a place by side and name, so that a new turn order moves no one. @param {Scene} scene @param {Unit[]} units */
function byPlace(scene, units) {
  const sides = each(scene.Sides, (side) => side.Name);
  const inOrder = (/** @type {string} */ a, /** @type {string} */ b) => Number(a) - Number(b) || a.localeCompare(b, "en", { numeric: true });
  const sorted = [...units].sort((a, b) => inOrder(a.Place, b.Place) || sides.indexOf(a.Side) - sides.indexOf(b.Side) || inOrder(a.Name, b.Name));
  /** @type {Map<string, Unit[]>} */
  const places = new Map();
  for (const unit of sorted) places.set(unit.Place, [...(places.get(unit.Place) ?? []), unit]);
  return [...places];
}

/** @param {Unit[]} units */
function isContested(units) {
  return new Set(units.filter((unit) => !unit.Out).map((unit) => unit.Side)).size > 1;
}

/** @param {Scene} scene @param {Unit[]} units @param {Hands} [hands] */
function drawGroups(scene, units, hands) {
  return el("div", { class: "groups" }, byPlace(scene, units).map(([place, members]) =>
    el("div", { class: classes("group", isContested(members) && "contested") },
      place && el("span", { class: "place" }, `${scene.PlaceWord} ${place}`),
      members.map((unit) => token(unit, hands)))));
}

/** A longer gap is drawn wider, and has its length written on it. @param {Scene} scene @param {Unit[]} units @param {Hands} [hands] */
function drawLine(scene, units, hands) {
  const spots = byPlace(scene, units);
  return el("div", { class: "line" }, spots.map(([place, members], at) => {
    const gap = at === 0 ? 0 : Number(place) - Number(spots[at - 1][0]);
    return [
      gap > 1 && el("div", { class: "gap", "--length": Math.min(gap, 8) }, el("span", {}, `↔ ${gap}`)),
      el("div", { class: classes("spot", isContested(members) && "contested") },
        el("div", { class: "standing" }, members.map((unit) => token(unit, hands))),
        el("span", { class: "tick" }, place)),
    ];
  }));
}

/** It is null if no unit has a place. @param {Scene} scene @param {Hands} [hands] */
export function drawBoard(scene, hands) {
  const units = scene.Units ?? [];
  if (!units.some((unit) => unit.Place)) return null;
  const inLine = units.filter((unit) => unit.Facing);
  const inGroups = units.filter((unit) => !unit.Facing);
  return el("div", { class: "board" }, inLine.length > 0 && drawLine(scene, inLine, hands), inGroups.length > 0 && drawGroups(scene, inGroups, hands));
}
