// Builds elements. Text only ever becomes a text node, so nothing that a user wrote can be taken for markup.

/** @typedef {Node | string | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * A name that begins with "on" is a listener, and one with "--" a variable of CSS. Any other is an attribute,
 * which is left out if it is false or undefined.
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes
 */

/** @param {Child} child @returns {(Node | string)[]} */
export function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [child] : [];
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Children} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {Children} children */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Children} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {[string, string][]} choices values and their labels
 * @param {string} value @param {(value: string) => unknown} onChoice @param {Attributes} attributes
 */
export function select(choices, value, onChoice, attributes = {}) {
  const options = choices.map(([choice, label]) => el("option", { value: choice, selected: choice === value }, label));
  const element = el("select", attributes, options);
  element.addEventListener("change", () => onChoice(element.value));
  return element;
}

/** @param {Child} label @param {boolean} checked @param {(checked: boolean, box: HTMLInputElement) => unknown} onChange @param {Attributes} attributes */
export function checkbox(label, checked, onChange, attributes = {}) {
  const box = el("input", { type: "checkbox", checked, ...attributes });
  box.addEventListener("change", () => onChange(box.checked, box));
  return el("label", { class: "check" }, box, el("span", {}, label));
}

/** @param {Child} label @param {Child} control @param {Attributes} attributes */
export function field(label, control, attributes = {}) {
  return el("label", { class: "field", ...attributes }, el("span", {}, label), control);
}

/** Joins the names of classes that are not false. @param {(string | false)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** Is map for a list that may be null. @template T, R @param {T[] | null | undefined} list @param {(entry: T, at: number) => R} make */
export function each(list, make) {
  return (list ?? []).map(make);
}

/** Reports whether a key belongs to an input method. Safari ends the composition before it sends that Enter. @param {KeyboardEvent} event */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** Returns a function that calls work once it has not been called for a while. @param {number} milliseconds @param {() => unknown} work */
export function debounced(milliseconds, work) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}
