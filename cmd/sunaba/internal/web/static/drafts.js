// Keeps unsaved edits. Each tab has its own for a reload, and the server has a copy of each for a new tab or a new start.
/** @import { KeptDraft } from "./types.js" */
import { call } from "./api.js";
import { toast } from "./dialogs.js";
import { debounced } from "./dom.js";
import { say } from "./words.js";

/** What this tab has of a draft. id names the server's copy, or is "". @typedef {{id: string, value: any}} Own */

/** @param {string} name @returns {Own} */
function own(name) {
  return JSON.parse(sessionStorage.getItem(name) ?? "null") ?? { id: "", value: null };
}

/** @param {string} name @param {Own} draft */
function setOwn(name, draft) {
  sessionStorage.setItem(name, JSON.stringify(draft));
}

/** The names of the drafts that have changed since they were sent. @type {Set<string>} */
const unsent = new Set();

/** The requests go one at a time, so that a draft cannot overtake its own removal. */
let sending = Promise.resolve();

let isSending = false;

/** @param {string} name */
async function sendOne(name) {
  const { id: replaced, value } = own(name);
  const id = value === null ? "" : crypto.randomUUID();
  unsent.delete(name);
  isSending = true;
  try {
    await call("drafts/keep", { ID: id, Name: name, Value: value, Replaces: replaced });
    setOwn(name, { ...own(name), id });
  } catch (fault) {
    unsent.add(name);
    throw fault;
  } finally {
    isSending = false;
  }
}

function send() {
  const sent = sending.then(async () => {
    for (const name of unsent) await sendOne(name);
  });
  sending = sent.catch(() => {});
  return sent;
}

const sendSoon = debounced(300, send);

/** @param {string} name @param {unknown} value null when nothing is unsaved */
export function keepDraft(name, value) {
  setOwn(name, { ...own(name), value });
  unsent.add(name);
  sendSoon();
}

/** Lists those of every tab, the latest first. @returns {Promise<KeptDraft[]>} */
export async function allDrafts() {
  // A draft that cannot be kept has been told of already, and must not keep the others from being listed.
  await send().catch(() => {});
  return (await call("drafts")) ?? [];
}

/** Makes this tab go on from a draft, or with null from none. Any that it had under that name stays on the server. @param {string} name @param {KeptDraft | null} draft */
export async function takeUp(name, draft) {
  await send().catch(() => {});
  setOwn(name, { id: draft?.ID ?? "", value: draft?.Value ?? null });
}

/** Gives this tab's own draft, or else takes up the latest of another's. @param {string} name @returns {Promise<any>} null if there is none */
export async function findDraft(name) {
  if (own(name).value !== null) return own(name).value;
  const latest = (await allDrafts()).find((draft) => draft.Name === name);
  if (!latest) return null;
  await takeUp(name, latest);
  toast(say("This is an edit that was left unsaved.", "保存されていなかった編集を開きました。"), "warning");
  return latest.Value;
}

addEventListener("beforeunload", (event) => {
  if (unsent.size > 0 || isSending) event.preventDefault();
});
