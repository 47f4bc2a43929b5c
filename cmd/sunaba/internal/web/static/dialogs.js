// Dialogs, and messages that pass.
/** @import { Attributes, Child } from "./dom.js" */
import { button, el, isComposing } from "./dom.js";
import { focusKey } from "./redraw.js";
import { say } from "./words.js";

/** Opens a dialog, which Escape or a click beside it closes. @param {string} title @param {Child} body @param {string} kind */
export function openDialog(title, body, kind = "") {
  const dialog = el("dialog", { class: kind, "aria-label": title });
  const opener = document.activeElement?.getAttribute("data-key");
  dialog.addEventListener("close", () => {
    dialog.remove();
    // The browser cannot give the focus back to a button that has been drawn again.
    if (document.activeElement === document.body) focusKey(document.body, opener);
  });
  const close = button("×", () => dialog.close(), { class: "quiet close", "aria-label": say("Close", "閉じる") });
  dialog.append(el("div", { class: "dialog-body" }, el("h2", {}, title), body, close));
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question whose answer is yes or no. The focus starts on no.
 * @param {string} question @param {string} yes labels the button
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  return new Promise((resolve) => {
    const buttons = el("div", { class: "buttons" },
      button(say("Cancel", "やめる"), () => dialog.close(), { autofocus: true }),
      button(yes, () => dialog.close("yes"), { class: "danger" }));
    const dialog = openDialog(say("Are you sure?", "確認"), [el("p", {}, question), buttons], "small");
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Asks for one line of text.
 * @param {string} question @param {Attributes} attributes are those of the input
 * @returns {Promise<string | null>} null if the user cancels
 */
export function askLine(question, attributes = {}) {
  return new Promise((resolve) => {
    const input = el("input", { "aria-label": question, autocomplete: "off", autofocus: true, ...attributes });
    const accept = () => dialog.close("yes");
    onEnter(input, accept);
    const buttons = el("div", { class: "buttons" }, button(say("Cancel", "やめる"), () => dialog.close()), button("OK", accept, { class: "primary" }));
    const dialog = openDialog(question, [input, buttons], "small asking");
    input.select();
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes" ? input.value : null));
  });
}

/** Listens for an Enter that does not belong to an input method. @param {HTMLInputElement} input @param {() => unknown} listener */
export function onEnter(input, listener) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    listener();
  });
}

const toasts = el("div", { class: "toasts", popover: "manual", role: "status" });

/** Shows a message for a while, in place of the last. A fault stays until the next click. @param {string} text @param {string} kind */
export function toast(text, kind = "plain") {
  const message = el("p", { class: `toast ${kind}` }, text);
  // Showing it anew puts it above any dialog.
  toasts.remove();
  toasts.replaceChildren(message);
  document.body.append(toasts);
  toasts.showPopover();
  if (kind === "plain") setTimeout(() => message.remove(), 3000);
  else addEventListener("click", () => message.remove(), { once: true, capture: true });
}

/** @param {string} text */
export async function copy(text) {
  await navigator.clipboard.writeText(text);
  toast(say("Copied.", "コピーしました。"));
}
