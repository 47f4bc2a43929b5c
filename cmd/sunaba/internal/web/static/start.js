// The screen from which an evening starts.
/** @import { Child } from "./dom.js" */
/** @import { Autosave, Encounter, Game, KeptDraft, Screen, Start } from "./types.js" */
import { call, messageOf, run } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button, each, el } from "./dom.js";
import { fill, isOutdated } from "./redraw.js";
import { allDrafts, takeUp } from "./drafts.js";
import { acceptCharacters } from "./drop.js";
import { draftPrefix } from "./form/editor.js";
import { importLater } from "./form/screen.js";
import { addressOf, go } from "./routes.js";
import { on, table } from "./store.js";
import { say } from "./words.js";

/** @param {string} command @param {string} name */
async function play(command, name) {
  try {
    await run(command, name);
  } catch (fault) {
    const [, file] = messageOf(fault).match(/(?:^|\s)([^\s:]+\.lua):\d+: /) ?? [];
    if (!file || !(await call("lua/read", { File: file }).then((found) => found.Exists, () => false))) throw fault;
    return offerToMend(file, messageOf(fault));
  }
  go("table");
}

/** @param {string} file @param {string} fault */
function offerToMend(file, fault) {
  const edit = el("a", { class: "button primary", href: addressOf("rules", file), onclick: () => dialog.close() }, say(`Edit ${file}`, `${file} を編集する`));
  const dialog = openDialog(say("A rule has to be mended first", "先にルールを直してください"), [
    el("p", { class: "note fault" }, fault),
    el("p", {}, say("Nothing is lost. Save the mended file, and then open this again.", "何も失われていません。直して保存してから、もう一度開いてください。")),
    el("div", { class: "buttons" }, edit),
  ]);
}

/** @param {Encounter} encounter @param {boolean} isOwn */
function encounterCard(encounter, isOwn) {
  const sides = each(encounter.Sides, (names) => names.join(say(", ", "、"))).join(say(" vs ", " 対 "));
  const buttons = el("div", { class: "buttons" },
    !encounter.Fault && button(say("Play", "遊ぶ"), () => play("load", encounter.Name), { class: "primary", "data-key": encounter.Name }),
    !encounter.Fault && table.IsOver && button(say("Carry on", "連戦する"), () => play("carry", encounter.Name),
      { title: say("Start it with the wounds of the last fight", "前の戦闘の傷を持ち越して始める") }),
    el("a", { class: "button", href: addressOf("form", encounter.Name) }, isOwn ? say("Edit", "編集") : say("Copy and edit", "写して編集")));
  return el("li", { class: "card" },
    el("h3", {}, encounter.Label),
    el("p", {}, isOwn ? encounter.Game : encounter.About),
    el("p", { class: encounter.Fault ? "note fault" : "faint" }, encounter.Fault || sides),
    encounter.Name && buttons);
}

/** The name by which the form copies a game's sample encounter. @param {Game} game */
function sampleOf(game) {
  return game.Name.endsWith("/") ? game.Name : `${game.Name}/`;
}

/** @param {Game} game */
function gameSection(game) {
  const heading = el("div", { class: "heading" },
    el("h2", {}, game.Label),
    el("a", { class: "button", href: addressOf("form", sampleOf(game)) }, say("+ New encounter", "＋ 戦闘を作る")),
    button(say("Dice and rules only", "ダイスとルールだけ使う"), () => play("ruleset", game.Name), { class: "quiet" }));
  return el("section", {}, heading, el("ul", { class: "cards" }, each(game.Encounters, (encounter) => encounterCard(encounter, false))));
}

/** @param {string} label @param {string} note @param {() => unknown} open */
function row(label, note, open) {
  return el("li", {}, button([el("strong", {}, label), el("span", { class: "faint" }, note)], open, { class: "row" }));
}

/** @param {KeptDraft} draft */
function unsavedRow(draft) {
  const isForm = draft.Name.startsWith(draftPrefix);
  const name = draft.Name.slice(draft.Name.indexOf(" ") + 1);
  const time = new Date(draft.Time).toLocaleString(table.Lang, { dateStyle: "short", timeStyle: "short" });
  const unnamed = name.endsWith("/") ? say("A new encounter", "新しい戦闘") : name;
  return row(draft.Value.name || unnamed, say(`an unsaved edit, ${time}`, `保存していない編集（${time}）`), async () => {
    await takeUp(draft.Name, draft);
    go(isForm ? "form" : "rules", name);
  });
}

/** @param {Autosave} autosave */
function autosaveRow(autosave) {
  const last = autosave.LastCommand.slice(0, 20);
  return row(autosave.Summary, last ? say(`autosave after “${last}”`, `自動保存（「${last}」の後）`) : say("autosave", "自動保存"), () => play("load", autosave.Path));
}

/** @param {Start} start @param {KeptDraft[]} drafts */
function resumeSection(start, drafts) {
  const autosaves = start.Autosaves ?? [];
  const latest = autosaves.filter((autosave) => autosave.UnderWay).slice(0, 3);
  const older = autosaves.filter((autosave) => !latest.includes(autosave));
  /** @type {Child[]} */
  const rows = [
    table.Units && row(table.Title || table.Game, say("at the table now", "いま卓にある戦闘"), () => go("table")),
    ...drafts.map(unsavedRow),
    ...latest.map(autosaveRow),
    ...each(start.Saves, (name) => row(name, say("save", "セーブ"), () => play("load", name))),
  ];
  if (!rows.some(Boolean) && older.length === 0) return null;
  return el("section", {},
    el("h2", {}, say("Go on", "つづきから")),
    el("ul", { class: "rows" }, rows),
    older.length > 0 && el("details", {}, el("summary", {}, say("Other autosaves", "ほかの自動保存")), el("ul", { class: "rows" }, older.map(autosaveRow))));
}

/** @param {Game[]} games @returns {Promise<Game | undefined>} */
function chooseGame(games) {
  return new Promise((resolve) => {
    const rows = games.map((game, at) => row(game.Label, "", () => dialog.close(String(at))));
    const dialog = openDialog(say("Which game is the character for?", "どのゲームのキャラクターですか？"), el("ul", { class: "rows" }, rows), "small");
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? games[Number(dialog.returnValue)] : undefined));
  });
}

/** @returns {Screen} */
export function startScreen() {
  const element = el("section", { class: "page start-screen" });
  /** @type {Game[]} */
  let games = [];

  async function show() {
    /** @type {Start} */
    const start = await call("start");
    const drafts = await allDrafts();
    games = start.Games;
    if (!isOutdated(element, [start, drafts, table.Revision])) return;
    fill(element,
      el("h1", {}, say("Choose a fight", "戦闘を選ぶ")),
      el("p", { class: "faint" }, say(
        "To use your own characters, drop or paste them here: from CCFOLIA, a spreadsheet (CSV) or GCS.",
        "自分のキャラクターを使うには、ここにドロップするか貼り付けてください。ココフォリア、表（CSV）、GCS に対応しています。")),
      resumeSection(start, drafts),
      start.Own && el("section", {},
        el("h2", {}, say("Your encounters", "自分の戦闘")),
        el("ul", { class: "cards" }, start.Own.map((encounter) => encounterCard(encounter, true)))),
      games.map(gameSection),
      el("p", { class: "faint" }, say("Your files are in ", "ファイルの置き場所："), el("code", {}, start.Folder)));
  }

  on("files", () => element.hidden || show());
  acceptCharacters(element, async (dropped) => {
    // The first of several files has opened the form.
    if (element.hidden) return importLater(dropped);
    const game = await chooseGame(games);
    if (!game) return;
    importLater(dropped);
    element.hidden = true;
    go("form", sampleOf(game));
  });
  return { element, show };
}
