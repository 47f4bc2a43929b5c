// A file of Lua that is being edited.
import { call } from "../api.js";
import { findDraft, keepDraft } from "../drafts.js";

export class EditedFile {
  /** What the user sees. */
  text = "";
  /** What that was edited from. */
  base = "";
  /** What the file holds now. */
  onDisk = "";
  /** The name of the file of its tests. */
  tests = "";

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Opens a file, with any edit of it that was left unsaved. @param {string} name */
  static async open(name) {
    const file = new EditedFile(name);
    Object.assign(file, await findDraft(`lua ${name}`));
    await file.readAgain();
    return file;
  }

  get isUnsaved() {
    return this.text !== this.base;
  }

  /** Says that someone else has changed the file under an unsaved edit. */
  get hasConflict() {
    return this.onDisk !== this.base;
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    keepDraft(`lua ${this.name}`, this.isUnsaved ? { text, base: this.base } : null);
  }

  /** Takes up a change on disk, unless that would lose an edit. */
  async readAgain() {
    const { Text: text, Tests: tests, Exists: exists } = await call("lua/read", { File: this.name });
    this.onDisk = text;
    this.tests = tests;
    if (!exists && this.hasConflict) {
      // This may be the last copy of a file that has gone, so it becomes an unsaved edit.
      this.base = "";
      this.edit(this.text);
    }
    if (this.hasConflict && (!this.isUnsaved || this.text === text)) this.revert();
  }

  revert() {
    const wasUnsaved = this.isUnsaved;
    this.text = this.base = this.onDisk;
    if (wasUnsaved) this.edit(this.text);
  }

  /** The server asks before it replaces a change on disk. */
  async save() {
    const { text } = this;
    await call("lua/save", { File: this.name, Base: this.base, Text: text });
    this.base = this.onDisk = text;
    this.edit(this.text);
  }
}
