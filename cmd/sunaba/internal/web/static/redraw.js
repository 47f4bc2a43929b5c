// Draws a part of the page again, without taking the focus or a click from the user.
/** @import { Children } from "./dom.js" */
import { nodesOf } from "./dom.js";

/** The control that the pointer is down on. @type {Element | null} */
let pressed = null;

/** @type {Map<HTMLElement, Children>} */
const postponed = new Map();

function release() {
  pressed = null;
  // The click comes after the pointer is up.
  setTimeout(() => [...postponed].forEach(([element, children]) => fill(element, children)));
}

addEventListener("pointerdown", (event) => {
  // A context menu or an open list would keep the release from the page.
  const isClick = event.button === 0 && !event.ctrlKey;
  pressed = isClick && event.target instanceof Element ? event.target.closest("button, a, summary, .check") : null;
}, { capture: true });
for (const ending of ["pointerup", "pointercancel", "blur"]) addEventListener(ending, release);

/**
 * Replaces what an element holds. The focus moves to the new element that has the same data-key.
 * If one of its controls is being pressed, it waits for the click, which would otherwise be lost.
 * @param {HTMLElement} element @param {Children} children
 */
export function fill(element, ...children) {
  postponed.delete(element);
  if (element.contains(pressed)) {
    postponed.set(element, children);
    return;
  }
  const focused = document.activeElement;
  const key = element.contains(focused) ? focused?.getAttribute("data-key") : null;
  element.replaceChildren(...nodesOf(children));
  const successor = focusKey(element, key);
  if (focused instanceof HTMLInputElement && successor instanceof HTMLInputElement && focused.selectionStart !== null) {
    const isAllSelected = focused.selectionStart === 0 && focused.selectionEnd === focused.value.length;
    successor.setSelectionRange(focused.selectionStart, isAllSelected ? successor.value.length : focused.selectionEnd);
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Reports whether an element was last drawn from other data, and notes that it is now drawn from these.
 * @param {HTMLElement} element @param {unknown} data
 */
export function isOutdated(element, data) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, JSON.stringify(data));
  return before !== drawnFrom.get(element);
}

/** Focuses the visible element that has a data-key, and gives it. @param {HTMLElement} within @param {string | null | undefined} key */
export function focusKey(within, key) {
  const found = key && [...within.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find((element) => element.checkVisibility());
  if (!(found instanceof HTMLElement)) return undefined;
  found.focus({ preventScroll: true });
  return found;
}
