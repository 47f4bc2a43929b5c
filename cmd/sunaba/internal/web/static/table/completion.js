// The list of words that may finish what is being typed.
import { latestOnly } from "../api.js";
import { el } from "../dom.js";
import { fill } from "../redraw.js";

/** @param {HTMLInputElement} input */
export function completionList(input) {
  const element = el("ul", { class: "completions", role: "listbox", id: "completions", hidden: true });
  const complete = latestOnly("complete");
  /** @type {{Head: string, Tail: string, Words: string[]}} */
  let offer = { Head: "", Tail: "", Words: [] };
  // It is -1 until the user has moved into the list.
  let chosen = -1;
  // A reply that was asked for before the list last closed is not shown.
  let closings = 0;

  function draw() {
    element.hidden = offer.Words.length === 0;
    input.ariaExpanded = String(!element.hidden);
    input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `completion-${chosen}`);
    fill(element, offer.Words.map((word, at) => el("li", {
      role: "option",
      id: `completion-${at}`,
      "aria-selected": String(at === chosen),
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        event.preventDefault();
        take(at);
      },
    }, word)));
    element.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    closings++;
    offer.Words = [];
    chosen = -1;
    draw();
  }

  async function update() {
    const line = input.value;
    const caret = input.selectionStart ?? line.length;
    close();
    if (line.trim() === "") return;
    const asked = closings;
    const reply = await complete({ Before: line.slice(0, caret), After: line.slice(caret) });
    if (asked !== closings) return;
    const addsSomething = (/** @type {string} */ word) => (reply.Head + word + reply.Tail).trim() !== line.trim();
    offer = { ...reply, Words: (reply.Words ?? []).filter(addsSomething) };
    draw();
  }

  /** @param {number} at */
  function take(at) {
    const before = offer.Head + offer.Words[at];
    input.value = before + offer.Tail;
    input.setSelectionRange(before.length, before.length);
    update();
  }

  /** Reports whether the list has used a key. With none open, Tab leaves the input as usual. @param {KeyboardEvent} event */
  function useKey({ key, shiftKey }) {
    const count = offer.Words.length;
    if (count === 0) return false;
    if (key === "Tab" && !shiftKey) take(Math.max(0, chosen));
    else if (key === "Enter" && chosen >= 0) take(chosen);
    else if (key === "Escape") close();
    else if (key === "ArrowDown") chosen = (chosen + 1) % count;
    else if (key === "ArrowUp") chosen = (Math.max(0, chosen) + count - 1) % count;
    else return false;
    draw();
    return true;
  }

  input.addEventListener("input", (event) => (/** @type {InputEvent} */ (event).isComposing ? close() : update()));
  input.addEventListener("compositionend", update);
  input.addEventListener("blur", close);
  return { element, useKey, close };
}
