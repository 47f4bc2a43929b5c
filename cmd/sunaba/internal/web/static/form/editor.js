// The form of one encounter.
/** @import { Dropped } from "../drop.js" */
/** @import { Draft, DraftUnit, FormFault, FormKeys } from "../types.js" */
import { Cancelled, call, latestOnly, messageOf, run } from "../api.js";
import { confirmed, toast } from "../dialogs.js";
import { button, checkbox, classes, debounced, each, el, field } from "../dom.js";
import { fill } from "../redraw.js";
import { keepDraft, takeUp } from "../drafts.js";
import { fileButton } from "../drop.js";
import { addressOf, go } from "../routes.js";
import { say } from "../words.js";
import { unitForm } from "./unit.js";

/** It begins the name of each draft of a form. */
export const draftPrefix = "form ";

/** @param {FormFault} fault */
function placeOf(fault) {
  return `${fault.Unit}.${fault.Key}`;
}

export class EncounterEditor {
  element = el("div");
  #list = el("ul", { class: "rows" });
  #form = el("div", { class: "card unit-form" });
  #faultList = el("div", { class: "notes faults", "aria-live": "polite" });
  #imports = el("div", { class: "notes" });
  #preview = el("pre", { tabindex: 0 });
  #state = el("span", { class: "faint" });
  #name = el("input", { placeholder: say("friday", "金曜の戦闘"), autocomplete: "off", "data-key": "file" });
  #check = latestOnly("form/check");
  #checkSoon = debounced(250, () => this.check());
  /** The place of the unit that is shown. */
  #shown = 0;
  /** @type {FormFault[]} */
  #faults = [];

  /** @param {string} draftName @param {Draft} draft @param {FormKeys} keys @param {string} [typedName] is given for an unsaved edit */
  constructor(draftName, draft, keys, typedName) {
    this.draftName = draftName;
    this.draft = draft;
    this.keys = keys;
    this.isUnsaved = typedName !== undefined;
    this.#name.value = typedName ?? draft.File.replace(/\.toml$/i, "");
    this.#name.addEventListener("input", this.#changed);
    this.#draw();
    this.check();
  }

  /** @returns {DraftUnit[]} */
  get units() {
    return (this.draft.Units ??= []);
  }

  get #sides() {
    return [...new Set(this.units.map((unit) => unit.Values.side).filter((side) => typeof side === "string"))];
  }

  #changed = () => {
    this.isUnsaved = true;
    keepDraft(this.draftName, { draft: this.draft, name: this.#name.value });
    this.#drawList();
    this.#checkSoon();
  };

  /** Shows what the rules make of the draft. A later call takes its place. */
  async check() {
    try {
      const { Text: text, Faults: faults } = await this.#check(this.draft);
      this.#preview.textContent = text;
      this.#faults = [...(faults ?? []), ...this.#doubtsOfSides()];
    } catch (fault) {
      if (fault instanceof Cancelled) return;
      this.#faults = [{ Unit: 0, Key: "", Message: messageOf(fault), IsWarning: false }];
    }
    this.#drawFaults();
  }

  /** Characters from several files often have other words for the same side. @returns {FormFault[]} */
  #doubtsOfSides() {
    const sides = this.#sides;
    const message = say(`There are ${sides.length} sides, and each fights all the others: ${sides.join(", ")}.`,
      `陣営が${sides.length}つあり、それぞれがほかのすべてと戦います：${sides.join("、")}`);
    return sides.length > 2 ? [{ Unit: 0, Key: "", Message: message, IsWarning: true }] : [];
  }

  /** Lists the faults that keep the fight from starting. */
  async #errors() {
    /** @type {{Faults: FormFault[] | null}} */
    const { Faults: faults } = await call("form/check", this.draft);
    return (faults ?? []).filter((fault) => !fault.IsWarning);
  }

  /** @param {string} place */
  #isAtFault = async (place) => (await this.#errors()).some((fault) => placeOf(fault) === place);

  /** @param {Dropped} dropped */
  importCharacters = async (dropped) => {
    const { Units: units, Report: report } = await call("form/import", { Draft: this.draft, ...dropped });
    const side = this.#sides[0] ?? say("red", "赤");
    this.#add(...each(units, (/** @type {DraftUnit} */ unit) => ({ side, ...unit.Values })));
    this.#imports.append(el("p", { class: "note plain" }, report));
  };

  /** @param {Record<string, unknown>[]} sheets */
  #add(...sheets) {
    this.units.push(...sheets.map((values) => ({ From: 0, Values: values })));
    this.#show(this.units.length - 1);
    this.#changed();
  }

  #remove() {
    this.units.splice(this.#shown, 1);
    this.#show(Math.max(0, this.#shown - 1));
    this.#changed();
  }

  /** @param {number} at */
  #show(at) {
    this.#shown = at;
    this.#drawList();
    this.#drawUnit();
  }

  async #save() {
    const typed = this.#name.value.trim();
    if (!typed) {
      this.#name.focus();
      throw new Error(say("Give the encounter a name first.", "先に、戦闘の名前を入力してください。"));
    }
    const isSameFile = this.draft.File.replace(/\.toml$/i, "") === typed;
    if (isSameFile && !this.isUnsaved) return;
    const focused = document.activeElement;
    this.element.inert = true;
    try {
      this.draft = await call("form/save", { Draft: this.draft, Name: isSameFile ? this.draft.File : typed });
    } finally {
      this.element.inert = false;
      if (focused instanceof HTMLElement) focused.focus();
    }
    await this.#becomeSaved();
    toast(say(`Saved to ${this.draft.File}.`, `${this.draft.File} に保存しました。`));
  }

  /** From here on, it is the form of the file that it has written. */
  async #becomeSaved() {
    keepDraft(this.draftName, null);
    this.isUnsaved = false;
    this.#show(this.#shown);
    this.draftName = draftPrefix + this.draft.File;
    history.replaceState(null, "", addressOf("form", this.draft.File));
    await takeUp(this.draftName, null);
  }

  async #saveAndPlay() {
    await this.#save();
    if ((await this.#errors()).length > 0) throw new Error(say("It is saved, but cannot be played until its faults are mended.", "保存しましたが、誤りを直すまでは遊べません。"));
    await run("load", this.draft.File);
    go("table");
  }

  async #leave() {
    if (this.isUnsaved && !(await confirmed(say("Your unsaved edit will be lost.", "保存していない編集は失われます。"), say("Discard it", "破棄する")))) return;
    keepDraft(this.draftName, null);
    go("start");
  }

  /** A house rule may bring keys and items of its own. @param {string} name @param {boolean} isOn */
  async #switchHouse(name, isOn) {
    const others = (this.draft.Houses ?? []).filter((other) => other !== name && other !== this.keys.Houses?.find((house) => house.Name === name)?.Label);
    const houses = others.concat(isOn ? [name] : []);
    try {
      this.keys = await call("form/keys", { ...this.draft, Houses: houses });
      this.draft.Houses = houses;
      this.#changed();
    } finally {
      this.#draw();
    }
  }

  #draw() {
    const heading = el("div", { class: "heading" },
      el("h1", {}, this.keys.Game),
      field(say("The encounter's name", "戦闘の名前"), this.#name),
      this.#state,
      button(say("Close", "閉じる"), () => this.#leave(), { class: "quiet" }),
      button(say("Save", "保存"), () => this.#save(), { "data-key": "save" }),
      button(say("Save and play", "保存して遊ぶ"), () => this.#saveAndPlay(), { class: "primary", "data-key": "play" }));
    const side = el("aside", {},
      el("h2", {}, say("Units", "ユニット")),
      this.#list,
      el("div", { class: "buttons" },
        button(say("+ Unit", "＋ ユニット"), () => this.#add({ name: say("New unit", "新しいユニット"), side: this.#sides[0] ?? say("red", "赤") }), { "data-key": "add" }),
        fileButton(say("Import…", "取り込む…"), this.importCharacters)),
      el("p", { class: "faint" }, say("You can also drop or paste characters from CCFOLIA, CSV or GCS.", "ココフォリア、CSV、GCS のキャラクターは、ドロップや貼り付けでも取り込めます。")),
      this.keys.Houses && el("h2", {}, say("House rules", "ハウスルール")),
      each(this.keys.Houses, (house) =>
        checkbox(house.Label, house.IsOn, (isOn) => this.#switchHouse(house.Name, isOn), { title: house.Doc, "data-key": `house ${house.Name}` })));
    const file = el("details", {}, el("summary", {}, say("The file, as it will be saved", "保存されるファイルの内容")), this.#preview);
    fill(this.element, heading, el("div", { class: "columns" }, side, el("div", {}, this.#imports, this.#form, file, this.#faultList)));
    this.#show(this.#shown);
  }

  /** @param {DraftUnit} unit */
  #nameOf({ Values: values }) {
    return String(values.name ?? values.sheet ?? say("(no name)", "（名前なし）"));
  }

  #drawList() {
    this.#state.textContent = this.isUnsaved ? say("Not saved yet", "未保存") : "";
    fill(this.#list, this.units.map((unit, at) => {
      const count = unit.Values.count > 1 ? ` ×${unit.Values.count}` : "";
      const label = [el("strong", {}, this.#nameOf(unit) + count), el("span", { class: "faint" }, String(unit.Values.side ?? ""))];
      return el("li", {}, button(label, () => this.#show(at), { class: "row", "aria-current": at === this.#shown && "true", "data-key": `unit ${at}` }));
    }));
  }

  #drawUnit = () => {
    const unit = this.units[this.#shown];
    if (!unit) return fill(this.#form, el("p", { class: "empty" }, say("Add a unit for each side.", "陣営ごとにユニットを加えてください。")));
    const twin = () => ({ ...structuredClone(unit.Values), name: say(`${this.#nameOf(unit)} copy`, `${this.#nameOf(unit)}のコピー`) });
    fill(this.#form,
      unitForm(unit.Values, this.keys.Keys, this.#sides, String(this.#shown + 1), { changed: this.#changed, redraw: this.#drawUnit, isAtFault: this.#isAtFault }),
      el("div", { class: "buttons" },
        button(say("Duplicate this unit", "このユニットを複製"), () => this.#add(twin()), { "data-key": "twin" }),
        button(say("Remove this unit", "このユニットを削除"), () => this.#remove(), { class: "quiet", "data-key": "remove" })));
    this.#drawFaults();
  };

  #drawFaults() {
    for (const input of this.#form.querySelectorAll("[data-place]")) {
      input.classList.toggle("at-fault", this.#faults.some((fault) => placeOf(fault) === input.getAttribute("data-place")));
    }
    fill(this.#faultList, this.#faults.map((fault) => {
      const unit = this.units[fault.Unit - 1];
      const text = [unit && el("b", {}, this.#nameOf(unit), say(": ", "：")), fault.Message];
      return button(text, () => unit && this.#show(fault.Unit - 1), { class: classes("note", fault.IsWarning ? "warning" : "fault") });
    }));
  }
}
