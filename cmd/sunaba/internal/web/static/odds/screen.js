// The odds' screen: a roll as it is typed, and reports on the fight.
/** @import { Screen } from "../types.js" */
import { call, messageOf } from "../api.js";
import { debounced, el } from "../dom.js";
import { fill } from "../redraw.js";
import { addressOf } from "../routes.js";
import { on, reportsIn, table } from "../store.js";
import { say } from "../words.js";
import { reportCards } from "./report.js";
import { drawRequest } from "./request.js";

function rollPanel() {
  const label = say("The odds of a roll", "ダイスの確率");
  const input = el("input", { class: "roll", "aria-label": label, placeholder: "2d6+1>=8", autocomplete: "off", spellcheck: "false" });
  input.value = sessionStorage.getItem("roll") ?? "2d6>=8";
  const fault = el("p", { class: "note fault", hidden: true });
  const cards = reportCards(() => (input.value.trim() && fault.hidden ? reportsIn("roll") : []));

  // The requests go one at a time, so that the last to arrive is the last that was typed.
  let sending = Promise.resolve();
  async function measure() {
    sessionStorage.setItem("roll", input.value);
    fault.hidden = true;
    try {
      if (input.value.trim()) await call("measure", { Name: "odds", Roll: input.value });
    } catch (caught) {
      fault.textContent = messageOf(caught);
      fault.hidden = false;
    }
    cards.show();
  }
  const measureNext = () => (sending = sending.then(measure));
  const measureSoon = debounced(120, measureNext);
  input.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || measureSoon());
  input.addEventListener("compositionend", measureSoon);
  return { element: el("section", { class: "roll-panel" }, el("h1", {}, label), input, fault, cards.element), measure: measureNext };
}

/** @returns {Screen} */
export function oddsScreen() {
  const roll = rollPanel();
  const title = el("h1");
  const request = el("div", { class: "card request" });
  const element = el("section", { class: "page odds-screen" },
    el("section", {}, title, request, reportCards(() => reportsIn("listed")).element),
    roll.element);

  async function show() {
    roll.measure();
    fill(title, say("The odds of the fight", "戦闘の確率"), table.Title && el("span", { class: "faint" }, table.Title));
    if (table.HasBegun) return drawRequest(request, await call("rules"));
    fill(request,
      el("p", {}, say("Put a fight on the table, and its odds can be worked out here.", "卓に戦闘を置くと、ここで勝率を調べられます。")),
      el("a", { class: "button primary", href: addressOf("start") }, say("Choose a fight", "戦闘を選ぶ")));
  }

  on("table", () => element.hidden || show());
  return { element, show };
}
