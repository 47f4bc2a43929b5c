// Holds what the server has last said, and tells the screens when that changes.
/** @import { Report, Table } from "./types.js" */

/** @typedef {"table" | "reports" | "files"} Topic */

/** It is set before any screen is built. @type {Table} */
export let table;

/** @type {Map<number, Report>} */
export const reports = new Map();

const changes = new EventTarget();

/** @param {Topic} topic @param {() => unknown} listener @param {AbortSignal} [signal] ends the listening */
export function on(topic, listener, signal) {
  changes.addEventListener(topic, listener, { signal });
}

/** A reply and the feed both bring each state, in either order. @param {Table} next */
export function showTable(next) {
  const isOld = table && (next.Revision < table.Revision || JSON.stringify(next) === JSON.stringify(table));
  if (isOld) return;
  table = next;
  changes.dispatchEvent(new Event("table"));
}

/** @param {string} topic @param {any} value */
export function receive(topic, value) {
  const [kind, id] = topic.split("/");
  if (kind === "table") {
    showTable(value);
  } else if (kind === "report") {
    if (value) reports.set(Number(id), value);
    else reports.delete(Number(id));
    changes.dispatchEvent(new Event("reports"));
  } else {
    changes.dispatchEvent(new Event(topic));
  }
}

/** The feed sends again each report that is still open. */
export function forgetReports() {
  reports.clear();
  changes.dispatchEvent(new Event("reports"));
}

/** Lists the reports of a slot, the latest first. @param {string} slot */
export function reportsIn(slot) {
  return [...reports.values()].filter((report) => report.Slot === slot).sort((a, b) => b.ID - a.ID);
}
