// Sends requests to the server.
/** @import { Outcome, Unanswered } from "./types.js" */
import { askLine, confirmed, toast } from "./dialogs.js";
import { showTable, table } from "./store.js";
import { say } from "./words.js";

/** A request that the user has given up, which needs no message. */
export class Cancelled extends Error {}

/**
 * Gives the reply, or throws an Error whose message is for the user. If the server has a question, the user is
 * asked, and the request is sent again with the answer.
 * @param {string} name @param {object} request @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(name, request = {}, signal) {
  /** @type {string[] | undefined} */
  let answers;
  for (;;) {
    const { ok, reply } = await post(name, { ...request, Answers: answers }, signal);
    if (ok) return reply;
    if (!reply.Ask) throw new Error(reply.Message);
    answers = [...(answers ?? []), await answerTo(reply.Ask)];
  }
}

/** @param {string} name @param {object} request @param {AbortSignal} [signal] */
async function post(name, request, signal) {
  try {
    const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request), signal });
    return { ok: response.ok, reply: await response.json() };
  } catch (cause) {
    if (signal?.aborted) throw new Cancelled("", { cause });
    throw new Error(say("sunaba did not answer. Is it still running?", "sunaba から応答がありません。終了していないか確かめてください。"), { cause });
  }
}

/** @param {Unanswered} question */
async function answerTo(question) {
  if (question.IsYesOrNo) {
    if (await confirmed(question.Text, say("Replace", "上書きする"))) return "yes";
    throw new Cancelled();
  }
  const line = await askLine(question.Text || say("Type the next line.", "続きの行を入力してください。"), { placeholder: question.Prompt });
  if (line === null) throw new Cancelled();
  return line;
}

/** @param {unknown} fault */
export function messageOf(fault) {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Shows the fault of any work that nothing else has caught. */
export function toastFaults() {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (!(event.reason instanceof Cancelled)) toast(messageOf(event.reason), "fault");
  });
}

/** Stops the change that is under way. @type {AbortController | undefined} */
let changing;

export function stopChange() {
  changing?.abort();
}

/** It settles once each change that has been asked for is over. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Asks for a change to the evening. The server refuses it if the table has moved on.
 * With a revision, the change is meant for that state alone. With none, it waits for this page's earlier changes.
 * @param {string} name @param {object} request @param {number} [revision]
 * @returns {Promise<Outcome>}
 */
export async function change(name, request, revision) {
  if (changing && revision !== undefined) throw new Cancelled();
  const outcome = queue.then(() => send(name, { ...request, Revision: revision ?? table.Revision }));
  queue = outcome.catch(() => {});
  return outcome;
}

/** @param {string} name @param {object} request @returns {Promise<Outcome>} */
async function send(name, request) {
  changing = new AbortController();
  document.body.classList.add("busy");
  try {
    /** @type {Outcome} */
    const outcome = await call(name, request, changing.signal);
    showTable(outcome.Table);
    return outcome;
  } finally {
    changing = undefined;
    document.body.classList.remove("busy");
  }
}

/** Is change for a button, which shows only the warnings that come of it. @param {string} name @param {object} request @param {number} [revision] */
export async function click(name, request, revision) {
  const outcome = await change(name, request, revision);
  for (const block of outcome.Blocks ?? []) {
    if (block.Kind === "warning") toast(block.Text ?? "", "warning");
  }
  return outcome;
}

/** Runs a command of the prompt for a button. @param {string} command @param {string[]} words */
export function run(command, ...words) {
  return click("run", { Command: command, Words: words });
}

/** Returns a call that cancels the one before it, for a request that is made as the user types. @param {string} name */
export function latestOnly(name) {
  /** @type {AbortController | undefined} */
  let earlier;
  return (/** @type {object} */ request) => {
    earlier?.abort();
    earlier = new AbortController();
    return call(name, request, earlier.signal);
  };
}
