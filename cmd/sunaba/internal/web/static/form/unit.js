// The form of one unit.
/** @import { Editing } from "./fields.js" */
/** @import { FormKey, Values } from "../types.js" */
import { button, el, field } from "../dom.js";
import { say } from "../words.js";
import { disclosure, isTable, keyField, linesField, numberOrText, plainKey, put } from "./fields.js";
import { itemsField } from "./items.js";

/** A line is a skill's name and then its level. One with no level is kept, for the rules to complain of. @param {Values} values @param {string} within @param {Editing} editing */
function skillsField(values, within, editing) {
  const lines = Object.entries(isTable(values.skills) ? values.skills : {}).map(([name, level]) => `${name} ${level}`);
  const area = el("textarea", { rows: 3, placeholder: say("Stealth 14", "忍び 14"), "data-key": `${within}.skills` }, lines.join("\n"));
  area.addEventListener("input", () => {
    const skills = area.value.split("\n").filter((line) => line.trim()).map((line) => {
      const [, name = line, level = ""] = line.match(/^(.+?)[\s:：=＝]*([-+]?\p{Nd}+)\s*$/u) ?? [];
      return [name.trim(), numberOrText(level)];
    });
    put(values, "skills", Object.fromEntries(skills));
    editing.changed();
  });
  return field(say("Skills, one to a line", "技能（1行に1つ）"), area, { class: "field whole", "data-place": `${within}.skills` });
}

/** A key that the form has no input for stays as it is, unless the user removes it. @param {Values} values @param {string[]} names @param {string} within @param {Editing} editing */
function otherKeys(values, names, within, editing) {
  const drawKey = (/** @type {string} */ name) => {
    const remove = () => {
      delete values[name];
      editing.changed();
      editing.redraw();
    };
    return el("li", { "data-place": `${within}.${name}` },
      el("code", {}, `${name} = ${JSON.stringify(values[name])}`),
      button("×", remove, { class: "quiet", "aria-label": say(`Remove ${name}`, `${name} を消す`) }));
  };
  return names.length > 0 && el("fieldset", {},
    el("legend", {}, say("Also in the file, and kept", "ファイルにあるほかの項目（そのまま残ります）")),
    el("ul", { class: "items" }, names.map(drawKey)));
}

/** @param {Values} values @param {FormKey[]} keys @param {string[]} sides @param {string} place @param {Editing} editing */
export function unitForm(values, keys, sides, place, editing) {
  const common = [
    { ...plainKey("name", say("Name", "名前")), Required: !values.sheet },
    { ...plainKey("side", say("Side", "陣営"), { Values: sides }), Required: !values.sheet },
    { ...plainKey("count", say("How many", "数"), { Kind: "integer" }), Default: "1" },
    ...(values.sheet ? [plainKey("sheet", say("Its sheet's file", "シートのファイル"))] : []),
  ];
  const draw = (/** @type {FormKey} */ key) => (key.Parts ? itemsField : keyField)(key, values, place, editing);
  const isUsual = (/** @type {FormKey} */ key) => key.Required || key.MayBeRequired || key.Name in values || key.Parts !== null;
  const isGroup = (/** @type {FormKey} */ key) => Number(key.Spec.Index !== null) + 2 * Number(key.Parts !== null);
  const usual = keys.filter(isUsual).sort((a, b) => isGroup(a) - isGroup(b));
  const isFree = (/** @type {string} */ name) => !keys.some((key) => key.Name === name);
  const known = [...common.map((key) => key.Name), ...keys.map((key) => key.Name), "skills", "notes", "palette"];
  const more = disclosure(values, say("More values, skills, notes and palette", "ほかの値、技能、メモ、パレット"),
    el("div", { class: "fields" },
      keys.filter((key) => !isUsual(key)).sort((a, b) => isGroup(a) - isGroup(b)).map(draw),
      isFree("skills") && skillsField(values, place, editing),
      isFree("notes") && linesField("notes", say("Notes", "メモ"), values, place, editing),
      isFree("palette") && linesField("palette", say("Chat palette", "チャットパレット"), values, place, editing)));
  return [
    el("div", { class: "fields" }, [...common, ...usual].map(draw)),
    more,
    otherKeys(values, Object.keys(values).filter((name) => !known.includes(name)), place, editing),
  ];
}
