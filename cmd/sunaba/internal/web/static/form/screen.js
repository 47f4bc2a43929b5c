// The screen of the encounter form. Its argument is a file, or an encounter to copy.
/** @import { Dropped } from "../drop.js" */
/** @import { Screen } from "../types.js" */
import { call, messageOf } from "../api.js";
import { confirmed } from "../dialogs.js";
import { button, el } from "../dom.js";
import { fill } from "../redraw.js";
import { findDraft, keepDraft } from "../drafts.js";
import { acceptCharacters } from "../drop.js";
import { currentRoute, go } from "../routes.js";
import { say } from "../words.js";
import { EncounterEditor, draftPrefix } from "./editor.js";

/** @type {EncounterEditor | undefined} */
let editor;

/** @type {Dropped[]} */
const waiting = [];

/** Takes characters for the form that is being opened. @param {Dropped} dropped */
export async function importLater(dropped) {
  if (editor?.element.checkVisibility()) await editor.importCharacters(dropped);
  else waiting.push(dropped);
}

/** @param {string} name */
async function open(name) {
  const unsaved = await findDraft(draftPrefix + name);
  const draft = unsaved?.draft ?? (await call("form/open", { Name: name }));
  return new EncounterEditor(draftPrefix + name, draft, await call("form/keys", draft), unsaved?.name);
}

/** An edit that no longer opens can still be given up. @param {string} name */
async function giveUp(name) {
  const hasDraft = (await findDraft(draftPrefix + name)) !== null;
  if (hasDraft && (await confirmed(say("Discard the unsaved edit too?", "保存していない編集も破棄しますか？"), say("Discard it", "破棄する")))) keepDraft(draftPrefix + name, null);
  go("start");
}

/** @returns {Screen} */
export function formScreen() {
  const element = el("section", { class: "page form-screen" });

  /** @param {string} name */
  async function show(name) {
    editor = undefined;
    fill(element);
    try {
      editor = await open(name);
    } catch (fault) {
      waiting.length = 0;
      return fill(element, el("p", { class: "note fault" }, messageOf(fault)), button(say("Close", "閉じる"), () => giveUp(name)));
    }
    fill(element, editor.element);
    // Characters that were dropped on the start screen take the place of the sample's.
    if (waiting.length > 0 && !editor.isUnsaved) editor.units.length = 0;
    for (const dropped of waiting.splice(0)) await editor.importCharacters(dropped);
  }

  /** Takes up a change on disk, unless that would lose an edit. */
  async function readAgain() {
    const shown = editor;
    if (element.hidden || !shown?.draft.File || shown.isUnsaved) return;
    const onDisk = await call("form/open", { Name: shown.draft.File });
    if (onDisk.Base !== shown.draft.Base && shown === editor && !shown.isUnsaved) await show(currentRoute().argument);
  }

  addEventListener("focus", readAgain);
  acceptCharacters(element, importLater);
  return { element, show };
}
