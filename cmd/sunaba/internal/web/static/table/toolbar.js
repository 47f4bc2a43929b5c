// The GM's buttons above the board.
/** @import { Child } from "../dom.js" */
/** @import { Taker } from "../drop.js" */
/** @import { Side, Unit } from "../types.js" */
import { run } from "../api.js";
import { askLine, copy, toast } from "../dialogs.js";
import { button, checkbox, each, el } from "../dom.js";
import { fileButton } from "../drop.js";
import { table } from "../store.js";
import { say } from "../words.js";

/** The label of the menu that is open, which stays so when the toolbar is drawn again. */
let openMenu = "";

function closeMenus() {
  openMenu = "";
  for (const open of document.querySelectorAll(".menu[open]")) {
    if (open.contains(document.activeElement)) open.querySelector("summary")?.focus();
    open.removeAttribute("open");
  }
}

document.addEventListener("click", (event) => {
  const staysOpen = event.target instanceof Element && event.target.closest(".menu summary, .menu label");
  if (!staysOpen) closeMenus();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());

/** @param {string} label @param {Child[]} items */
function menu(label, ...items) {
  const toggle = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    const wasOpen = element.open;
    closeMenus();
    element.open = !wasOpen;
    openMenu = element.open ? label : "";
  };
  const element = el("details", { class: "menu", open: openMenu === label },
    el("summary", { class: "button", "data-key": label, onclick: toggle }, label),
    el("div", { class: "items" }, items));
  return element;
}

/** A switch for each side, which is on if it holds for all of the side's units. @param {(side: Side) => string} label @param {(unit: Unit) => boolean} holds @param {[string, string]} commands */
function sideSwitches(label, holds, [turnOn, turnOff]) {
  return each(table.Sides, (side) => {
    const units = (table.Units ?? []).filter((unit) => unit.Side === side.Name);
    const isOn = units.length > 0 && units.every(holds);
    return checkbox(label(side), isOn, (checked) => run(checked ? turnOn : turnOff, side.Name), { "data-key": `${turnOn} ${side.Name}` });
  });
}

async function save() {
  const name = await askLine(say("Save the evening as", "セーブの名前"), { value: sessionStorage.getItem("save") ?? "", placeholder: say("friday", "金曜") });
  if (name === null) return;
  const outcome = await run("save", ...(name.trim() ? [name.trim()] : []));
  sessionStorage.setItem("save", name);
  toast(each(outcome.Blocks, (block) => block.Text).join("\n"));
}

/** @param {string} label @param {string} file */
function logLink(label, file) {
  return el("a", { class: "button", href: `download/log/${file}`, download: true }, label);
}

/** @param {Taker} addCharacters */
export function drawToolbar(addCharacters) {
  const cannotPlay = !table.HasBegun || table.IsOver;
  return el("div", { class: "toolbar" },
    button(say("↶ Undo", "↶ 戻す"), () => run("undo"), { disabled: !table.CanUndo, "data-key": "undo" }),
    button(say("↷ Redo", "↷ やり直す"), () => run("redo"), { disabled: !table.CanRedo, "data-key": "redo" }),
    menu(say("Tactics", "自動操作"),
      button(say("Play out this turn", "この手番を任せる"), () => run("next"), { disabled: cannotPlay }),
      button(say("Play out this round", "一巡を任せる"), () => run("round"), { disabled: cannotPlay }),
      button(say("Play out the fight", "決着まで任せる"), () => run("finish"), { disabled: cannotPlay }),
      sideSwitches((side) => say(`Tactics play ${side.Label}`, `${side.Label}を自動操作にする`), (unit) => unit.Auto, ["auto", "manual"])),
    menu(say("Players", "プレイヤー画面"),
      el("a", { class: "button", href: table.PlayersAddress, target: "_blank", rel: "noreferrer" }, say("Open the players' screen", "プレイヤー画面を開く")),
      button(say("Copy its address", "アドレスをコピー"), () => copy(table.PlayersAddress)),
      sideSwitches((side) => say(`Hide the numbers of ${side.Label}`, `${side.Label}の数値を隠す`), (unit) => unit.Hidden, ["hide", "reveal"])),
    menu(say("Files", "ファイル"),
      button(say("Save…", "保存…"), save),
      table.HasRules && fileButton(say("Add characters…", "キャラクターを追加…"), addCharacters),
      logLink(say("Export the log as a page", "ログを書き出す（HTML）"), "sunaba-log.html"),
      logLink(say("Export the log as Markdown", "ログを書き出す（Markdown）"), "sunaba-log.md"),
      logLink(say("Export it with secret rolls", "シークレットも含めて書き出す"), "sunaba-log-gm.html?secrets")),
    checkbox(say("Real dice", "実物のダイス"), table.RealDice, (isOn) => run("dice", isOn ? "real" : "auto"), { "data-key": "dice" }));
}
