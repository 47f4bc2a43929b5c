// What a click on a unit opens: actions on it, the GM's switches, its values and its sheet.
/** @import { Bar, Editable, Offer, Unit, UnitDetails } from "../types.js" */
import { call, click, run } from "../api.js";
import { askLine, copy, onEnter, openDialog } from "../dialogs.js";
import { button, checkbox, each, el, field } from "../dom.js";
import { fill } from "../redraw.js";
import { on, table } from "../store.js";
import { say } from "../words.js";
import { drawSheet } from "./blocks.js";
import { editableInput } from "./editable.js";

/** @param {Unit} unit @param {Bar} bar */
export function editBar(unit, bar) {
  const revision = table.Revision;
  const key = `${unit.Name}.${bar.Name}`;
  const input = el("input", { "aria-label": say("A number", "数"), inputmode: "numeric", autocomplete: "off", autofocus: true });

  /** @param {"-=" | "+=" | "="} how */
  async function apply(how) {
    const amount = input.value.normalize("NFKC").trim();
    if (!amount) return input.focus();
    if (how !== "=" && !/^\d+$/.test(amount)) throw new Error(say("Type the amount as a number with no sign.", "量は、符号を付けずに数字で入力してください。"));
    if (how === "=") await click("set", { Key: key, Value: amount }, revision);
    else await click("run", { Command: "set", Words: [key, how, amount] }, revision);
    dialog.close();
  }

  onEnter(input, () => apply("-="));
  const buttons = el("div", { class: "buttons" },
    button(say("Set to it", "この値にする"), () => apply("=")),
    button(say("Add", "増やす"), () => apply("+=")),
    button(say("Subtract", "減らす"), () => apply("-="), { class: "primary" }));
  const title = say(`${unit.Name}'s ${bar.Label}: ${bar.Value} of ${bar.Max}`, `${unit.Name}の${bar.Label}：${bar.Value}/${bar.Max}`);
  const dialog = openDialog(title, [input, buttons], "small");
}

/** @param {string} title @param {Offer[] | null} offers @param {(offer: Offer) => unknown} take */
function drawOffers(title, offers, take) {
  if (!offers) return null;
  const refused = offers.filter((offer) => offer.Refusal);
  return el("section", {},
    el("h3", {}, title),
    el("div", { class: "choices" }, offers.filter((offer) => !offer.Refusal).map((offer) =>
      button(offer.Label, () => take(offer), { class: "choice", title: offer.Doc, "data-key": `offer ${offer.Action}` }))),
    refused.length > 0 && el("details", { open: refused.length === offers.length },
      el("summary", {}, say("Not allowed now", "今はできない行動")),
      refused.map((offer) => el("p", { class: "faint" }, el("b", {}, offer.Label), say(": ", "："), offer.Refusal))));
}

/** @param {Unit} unit */
function drawSwitches(unit) {
  const addCondition = async () => {
    const condition = await askLine(say("A condition of your own, as a reminder", "付与する状態（覚え書き）"), { placeholder: say("poisoned", "毒") });
    if (condition) await run("condition", unit.Name, condition);
  };
  return el("div", { class: "choices" },
    checkbox(say("Played by tactics", "自動操作"), unit.Auto, (isOn) => run(isOn ? "auto" : "manual", unit.Name), { "data-key": "auto" }),
    checkbox(say("Hide its numbers from the players", "数値をプレイヤーに隠す"), unit.Hidden, (isOn) => run(isOn ? "hide" : "reveal", unit.Name), { "data-key": "hide" }),
    button(say("+ Condition", "＋ 状態"), addCondition, { "data-key": "condition" }),
    each(unit.FreeConditions, (condition) =>
      button(`${condition} ×`, () => run("lift", unit.Name, condition), { class: "chip own", title: say("Take it off", "解除する") })));
}

/** @param {Editable[] | null} editables */
function drawEditables(editables) {
  return el("div", { class: "fields" }, each(editables, (editable) =>
    field(editable.Label, editableInput(editable, (value) => click("set", { Key: editable.Key, Value: value })))));
}

/** @param {HTMLElement} element */
function isBeingTypedIn(element) {
  const focused = document.activeElement;
  return focused instanceof HTMLInputElement && element.contains(focused) && focused.value !== focused.dataset.sent;
}

/** @param {string} name @param {() => unknown} afterAction */
export async function openUnit(name, afterAction) {
  const [actions, values, sheet] = [el("div"), el("div"), el("div")];
  const body = [actions, el("details", {}, el("summary", {}, say("Change a value", "値を変える")), values), sheet];
  /** @type {HTMLDialogElement | undefined} */
  let dialog = undefined;

  /** @param {() => Promise<unknown>} work */
  async function closeAfter(work) {
    await work();
    dialog?.close();
    afterAction();
  }

  async function show() {
    const { Revision: revision, Units: units } = table;
    const unit = units?.find((other) => other.Name === name);
    if (!unit) return dialog?.close();
    /** @type {UnitDetails} */
    const details = await call("unit", { Name: name });
    const taking = (/** @type {boolean} */ asUsual) => (/** @type {Offer} */ offer) =>
      closeAfter(() => click("act", { Unit: name, Action: offer.Action, AsUsual: asUsual }, revision));
    fill(actions,
      drawOffers(say(`${details.Mover} acts on ${name}, with the default details`, `${details.Mover}が${name}に行う（細かい点は既定どおり）`), details.OnUnit, taking(true)),
      drawOffers(say("At any time", "いつでもできる行動"), details.Free, taking(false)),
      el("h3", {}, say("For the GM", "GMの操作")),
      drawSwitches(unit));
    if (!isBeingTypedIn(values)) {
      fill(values,
        details.Fields && [el("h3", {}, say("In this fight", "この戦闘での値")), drawEditables(details.Fields)],
        el("h3", {}, say("On the sheet", "シートの値")),
        drawEditables(details.OnSheet));
    }
    fill(sheet,
      drawSheet(details.Sheet, (number) => closeAfter(() => run("palette", name, String(number)))),
      el("div", { class: "buttons" },
        button(say("Copy for CCFOLIA", "ココフォリア用にコピー"), () => copy(details.Ccfolia)),
        button(say("Take out of the fight", "戦闘から外す"), () => run("remove", name), { class: "quiet" })));
  }

  await show();
  dialog = openDialog(name, body, "unit-dialog");
  const listening = new AbortController();
  on("table", () => dialog?.open && show(), listening.signal);
  dialog.addEventListener("close", () => listening.abort());
}
