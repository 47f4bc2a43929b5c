// The inputs for the keys of a sheet. Each edits its object in place, and a blank one leaves its key out.
/** @import { FormKey, Values } from "../types.js" */
import { checkbox, each, el, field, select } from "../dom.js";
import { say } from "../words.js";

/**
 * changed is called after each edit, and redraw too if the edit has changed which inputs there are. isAtFault asks the rules about an input.
 * @typedef {{changed: () => void, redraw: () => void, isAtFault: (place: string) => Promise<boolean>}} Editing
 */

/** @param {unknown} value @returns {value is Values} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {Values} values @param {string} name @param {unknown} value */
export function put(values, name, value) {
  const isBlank = value === "" || (typeof value === "object" && value !== null && Object.keys(value).length === 0);
  if (isBlank) delete values[name];
  else values[name] = value;
}

/** Anything else stays text, for the rules to read or refuse. @param {string} typed */
export function numberOrText(typed) {
  const narrow = typed.normalize("NFKC").trim();
  return /^[-+]?\d+(\.\d+)?$/.test(narrow) ? Number(narrow) : typed.trim();
}

/** Describes a key that every game has. @param {string} name @param {string} label @param {Partial<FormKey["Spec"]>} spec @returns {FormKey} */
export function plainKey(name, label, spec = {}) {
  const whole = { Kind: "text", Min: null, Max: null, Values: null, Index: null, List: false, ...spec };
  return { Name: name, Label: label, Doc: "", Spec: whole, Words: {}, Required: false, Default: "", Parts: null };
}

let lastList = 0;

/** @param {HTMLInputElement} input @param {string[]} words */
function withSuggestions(input, words) {
  const id = `suggestions-${++lastList}`;
  input.setAttribute("list", id);
  return [input, el("datalist", { id }, words.map((word) => el("option", { value: word })))];
}

/** @param {FormKey} key @param {any} value @param {(value: unknown) => void} set @param {string} place */
function choiceInput(key, value, set, place) {
  const isBoolean = key.Spec.Kind === "boolean";
  /** @type {[string, string][]} */
  const choices = isBoolean ? [["true", say("yes", "はい")], ["false", say("no", "いいえ")]] : each(key.Spec.Values, (word) => [word, key.Words[word] ?? word]);
  const usual = choices.find(([choice]) => choice === key.Default)?.[1];
  const shown = String(value ?? "");
  choices.unshift(["", usual ? say(`(${usual})`, `（${usual}）`) : "—"]);
  if (!choices.some(([choice]) => choice === shown)) choices.push([shown, shown]);
  const read = (/** @type {string} */ choice) => (isBoolean && choice !== "" ? choice === "true" : choice);
  return select(choices, shown, (choice) => set(read(choice)), { "data-key": place });
}

/** @param {FormKey} key @param {any} value @param {(value: unknown) => void} set @param {string} place */
function textInput(key, value, set, place) {
  const isNumber = key.Spec.Kind === "integer" || key.Spec.Kind === "number";
  const word = (/** @type {unknown} */ entry) => key.Words[String(entry)] ?? (isTable(entry) ? JSON.stringify(entry) : String(entry));
  const shown = [value ?? []].flat().map(word).join(say(", ", "、"));
  const input = el("input", { value: shown, placeholder: key.Default, inputmode: isNumber && "decimal", autocomplete: "off", "data-key": place });
  const read = (/** @type {string} */ typed) => (isNumber ? numberOrText(typed) : typed.trim());
  input.addEventListener("input", () => set(key.Spec.List ? input.value.split(/[,、，]/).filter((part) => part.trim()).map(read) : read(input.value)));
  return key.Spec.Values ? withSuggestions(input, key.Spec.Values.map(word)) : input;
}

/** @param {FormKey} key @param {any} value @param {(value: unknown) => void} set @param {string} place */
function wordBoxes(key, value, set, place) {
  /** @type {string[]} */
  let words = [value ?? []].flat();
  return [...new Set([...(key.Spec.Values ?? []), ...words])].map((word) => checkbox(key.Words[word] ?? word, words.includes(word), (checked) => {
    words = words.filter((other) => other !== word).concat(checked ? [word] : []);
    set(words);
  }, { "data-key": `${place}.${word}` }));
}

/**
 * Gives the input for a key that does not take items.
 * @param {FormKey} key @param {Values} values @param {string} within names the object, so that each input has a name of its own
 * @param {Editing} editing @returns {HTMLElement}
 */
export function keyField(key, values, within, editing) {
  const place = `${within}.${key.Name}`;
  const label = [key.Label, key.Required && el("span", { class: "required", title: say("required", "必須") }, "*")];
  const attributes = { title: key.Doc, "data-place": place };
  const set = (/** @type {unknown} */ value) => {
    put(values, key.Name, value);
    editing.changed();
  };
  if (key.Spec.Index) {
    const entries = isTable(values[key.Name]) ? values[key.Name] : {};
    const inner = { ...editing, changed: () => set(entries) };
    const entryKey = (/** @type {string} */ index) => ({ ...key, Name: index, Label: key.Words[index] ?? index, Required: false, Spec: { ...key.Spec, Index: null } });
    return el("fieldset", attributes, el("legend", {}, label), el("div", { class: "fields" }, key.Spec.Index.map((index) => keyField(entryKey(index), entries, place, inner))));
  }
  if (key.Spec.Kind === "enum" && key.Spec.List) {
    return el("fieldset", attributes, el("legend", {}, label), el("div", { class: "choices" }, wordBoxes(key, values[key.Name], set, place)));
  }
  const isChoice = key.Spec.Kind === "enum" || key.Spec.Kind === "boolean";
  const input = (isChoice ? choiceInput : textInput)(key, values[key.Name], set, place);
  return field(label, input, { ...attributes, class: `field kind-${key.Spec.Kind}` });
}

/** Gives a text area, for a key that holds a text or a list of its lines. @param {string} name @param {string} label @param {Values} values @param {string} within @param {Editing} editing */
export function linesField(name, label, values, within, editing) {
  const area = el("textarea", { rows: 3, "data-key": `${within}.${name}` }, [values[name] ?? []].flat().join("\n"));
  area.addEventListener("input", () => {
    put(values, name, area.value);
    editing.changed();
  });
  return field(label, area, { class: "field whole", "data-place": `${within}.${name}` });
}

/** The objects whose details are open. @type {WeakSet<Values>} */
const opened = new WeakSet();

/** Has the details of an object begin open. @param {Values} values */
export function disclosed(values) {
  opened.add(values);
  return values;
}

/** Gives details that stay open when the form is drawn again. @param {Values} values @param {string} summary @param {HTMLElement} body */
export function disclosure(values, summary, body) {
  const details = el("details", { open: opened.has(values) }, el("summary", {}, summary), body);
  details.addEventListener("toggle", () => (details.open ? opened.add(values) : opened.delete(values)));
  return details;
}
