// Keeps unsaved edits. Each tab has its own for a reload, and the server has the latest for a new tab or a new start.
import { call } from "./api.js";
import { debounced } from "./dom.js";

/** @type {Map<string, unknown>} */
const unsent = new Map();

/** The requests go one at a time, so that a draft cannot overtake its own removal. */
let sending = Promise.resolve();

function send() {
  const sent = sending.then(async () => {
    for (const [name, value] of unsent) {
      unsent.delete(name);
      await call("drafts/keep", { Name: name, Value: value });
    }
  });
  sending = sent.catch(() => {});
  return sent;
}

const sendSoon = debounced(300, send);

/** @param {string} name @param {unknown} value null when nothing is unsaved */
export function keepDraft(name, value) {
  unsent.set(name, value);
  sendSoon();
  if (value === null) sessionStorage.removeItem(name);
  else sessionStorage.setItem(name, JSON.stringify(value));
}

/** @returns {Promise<{Name: string, Value: any}[]>} */
export async function allDrafts() {
  await send();
  return (await call("drafts")) ?? [];
}

/** @param {string} name @returns {Promise<any>} undefined if there is none */
export async function findDraft(name) {
  const own = sessionStorage.getItem(name);
  if (own !== null) return JSON.parse(own);
  return (await allDrafts()).find((draft) => draft.Name === name)?.Value;
}

addEventListener("beforeunload", (event) => {
  if (unsent.size > 0) event.preventDefault();
});
