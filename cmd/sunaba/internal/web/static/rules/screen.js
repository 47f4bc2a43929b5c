// The rules' screen: house rules and options at the side, and beside them the search or the editor.
/** @import { House, Rules, Screen, Start } from "../types.js" */
import { call, run } from "../api.js";
import { askLine } from "../dialogs.js";
import { button, checkbox, each, el, field } from "../dom.js";
import { fill, isOutdated } from "../redraw.js";
import { addressOf, go } from "../routes.js";
import { on, table } from "../store.js";
import { editableInput } from "../table/editable.js";
import { say } from "../words.js";
import { luaEditor } from "./editor.js";
import { lookupPanel } from "./lookup.js";

async function startHouseRule() {
  const name = await askLine(say("The name of the new house rule", "新しいハウスルールの名前"), { placeholder: say("last_stand", "背水") });
  if (name) go("rules", await call("lua/new", { Name: name }));
}

/** @param {string} file @param {string} label @param {string} edited */
function editLink(file, label, edited) {
  return el("a", { class: "button quiet", href: addressOf("rules", file), "aria-current": file === edited && "page", "data-key": `edit ${file}` }, label);
}

/** @param {House} house @param {string} edited */
function drawHouse(house, edited) {
  const label = checkbox(house.Label, house.IsOn, async (isOn, box) => {
    try {
      await run("house", isOn ? "on" : "off", house.Name);
    } catch (fault) {
      box.checked = house.IsOn;
      throw fault;
    }
  }, { "data-key": `house ${house.Name}` });
  return el("li", {},
    el("div", { class: "heading" },
      label,
      house.IsOwn && editLink(house.Name, say("Edit", "編集"), edited)),
    el("p", { class: "faint" }, house.Doc));
}

/** @param {Rules} rules @param {string} edited */
function drawSettings(rules, edited) {
  return [
    el("h2", {}, table.Game),
    edited && el("a", { class: "button", href: addressOf("rules") }, say("← Search the rules", "← ルールを探す")),
    el("div", { class: "heading" }, el("h3", {}, say("House rules", "ハウスルール")), button(say("+ New", "＋ 新しく作る"), startHouseRule, { "data-key": "new" })),
    el("ul", {}, each(rules.Houses, (house) => drawHouse(house, edited))),
    rules.GameFiles && [el("h3", {}, say("The game's files", "ゲームのファイル")), rules.GameFiles.map((file) => editLink(file, file, edited))],
    rules.Options && el("h3", {}, say("Options", "オプション")),
    el("ul", {}, each(rules.Options, (option) => el("li", {},
      field(option.Label, editableInput(option, (value) => run("option", option.Key, value))),
      el("p", { class: "faint" }, option.Doc)))),
  ];
}

/** Gives a text that changes with whatever else the measure of a file depends on. @param {Rules} rules @param {string} file */
function basisOf(rules, file) {
  const others = (rules.Houses ?? []).filter((house) => house.IsOn && house.Name !== file);
  return JSON.stringify([rules.Encounter, others.map((house) => house.Name), each(rules.Options, (option) => option.Value)]);
}

/** @param {Start} start */
function drawChoiceOfGame(start) {
  return [
    el("h1", {}, say("Which game's rules?", "どのゲームのルールを見ますか？")),
    el("div", { class: "choices" }, start.Games.map((game) => button(game.Label, () => run("ruleset", game.Name), { class: "choice" }))),
  ];
}

/** @returns {Screen} */
export function rulesScreen() {
  const settings = el("aside", { class: "settings" });
  const work = el("div", { class: "work" });
  const element = el("section", { class: "rules-screen" }, settings, work);
  const lookup = lookupPanel();
  let edited = "";
  let basis = "";
  let editing = new AbortController();

  async function refresh() {
    settings.hidden = !table.HasRules;
    if (!table.HasRules) return edited || fill(work, drawChoiceOfGame(await call("start")));
    /** @type {Rules} */
    const rules = await call("rules");
    if (isOutdated(settings, [rules, edited, table.Game])) fill(settings, drawSettings(rules, edited));
    const earlierBasis = basis;
    basis = basisOf(rules, edited);
    if (edited && earlierBasis && earlierBasis !== basis) await call("lua/follow", { File: edited });
    if (edited) return;
    if (!lookup.element.isConnected) fill(work, lookup.element);
    await lookup.show();
  }

  /** @param {string} file */
  async function show(file) {
    editing.abort();
    const { signal } = (editing = new AbortController());
    edited = file;
    basis = "";
    element.classList.toggle("is-editing", edited !== "");
    if (edited) fill(work);
    await refresh();
    const editor = edited && (await luaEditor(edited, signal));
    if (editor && !signal.aborted) fill(work, editor);
  }

  on("table", () => element.hidden || refresh());
  on("files", () => element.hidden || refresh());
  return { element, show };
}
