// The inputs for a unit's items, such as weapons. An item is the name of one of the rules' own, or a table of keys.
/** @import { Editing } from "./fields.js" */
/** @import { FormKey, Values } from "../types.js" */
import { button, each, el, select } from "../dom.js";
import { say } from "../words.js";
import { disclosed, disclosure, isTable, keyField, plainKey, put } from "./fields.js";

/** @param {FormKey} key @returns {[string, string][]} */
function definedItems(key) {
  return each(key.Spec.Values, (name) => [name, key.Words[name] ?? name]);
}

/** @param {FormKey} key @param {Values} item @param {string} place @param {Editing} editing */
function itemFields(key, item, place, editing) {
  const base = { ...plainKey("base", say("Based on", "ベース"), { Kind: "enum", Values: key.Spec.Values }), Words: key.Words };
  // What an item is based on supplies its required keys.
  const parts = each(key.Parts, (part) => (item.base ? { ...part, Required: false, Default: "" } : part));
  const keys = [plainKey("name", say("Name", "名前")), base, ...parts, plainKey("notes", say("Notes", "メモ"))];
  const unknown = Object.keys(item).filter((name) => !keys.some((known) => known.Name === name));
  const note = item.base && el("p", { class: "faint whole" }, say("A blank keeps the value of what it is based on.", "空欄は、ベースの値のままになります。"));
  return el("div", { class: "fields" }, note, [...keys, ...unknown.map((name) => plainKey(name, name))].map((part) => keyField(part, item, place, editing)));
}

/** @param {FormKey} key @param {Values} values @param {string} within @param {Editing} editing */
export function itemsField(key, values, within, editing) {
  const place = `${within}.${key.Name}`;
  /** @type {any[]} */
  const items = [values[key.Name] ?? []].flat();

  /** @param {() => unknown} change */
  function restructure(change) {
    change();
    if (key.Spec.List) put(values, key.Name, items);
    else if (items.length > 0) values[key.Name] = items[0];
    else delete values[key.Name];
    editing.changed();
    editing.redraw();
  }

  /** @param {any} item @param {number} at */
  function drawItem(item, at) {
    const name = isTable(item) ? item.name ?? item.base : item;
    const label = name === undefined ? key.Label : key.Words[name] ?? String(name);
    const remove = button("×", () => restructure(() => items.splice(at, 1)), { class: "quiet", "aria-label": say(`Remove ${label}`, `${label}を外す`) });
    if (!isTable(item)) {
      const asTable = () => disclosed(key.Words[item] ? { base: item } : { name: item });
      const adapt = button(say("Adapt", "手を加える"), () => restructure(() => (items[at] = asTable())), { class: "quiet" });
      return el("li", {}, el("span", {}, label), adapt, remove);
    }
    const details = disclosure(item, label, itemFields(key, item, `${place}.${at}`, editing));
    return el("li", {}, details, remove);
  }

  const own = "\n";

  /** One of the rules' own items may need a value of the unit's, such as a skill. It then opens to take that. @param {string} choice */
  async function addItem(choice) {
    restructure(() => items.push(choice === own ? disclosed({}) : choice));
    if (choice === own || !(await editing.isAtFault(place))) return;
    const isUntouched = JSON.stringify([values[key.Name]].flat()) === JSON.stringify(items);
    if (isUntouched) restructure(() => (items[items.length - 1] = disclosed({ base: choice })));
  }

  const add = select([["", say("+ Add…", "＋ 追加…")], [own, say("One of your own", "自作する")], ...definedItems(key)], "", addItem,
    { "aria-label": say(`Add to ${key.Label}`, `${key.Label}に追加`), "data-key": place });
  // On a closed list, each press of an arrow would be a choice.
  add.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || !add.showPicker) return;
    event.preventDefault();
    add.showPicker();
  });
  return el("fieldset", { title: key.Doc, "data-place": place },
    el("legend", {}, key.Label),
    el("ul", { class: "items" }, items.map(drawItem)),
    (key.Spec.List || items.length === 0) && add);
}
