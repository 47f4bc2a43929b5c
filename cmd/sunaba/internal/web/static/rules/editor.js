// The editor of a house rule and its tests, beside the measure of what it does.
/** @import { TestRun } from "../types.js" */
import { call } from "../api.js";
import { confirmed } from "../dialogs.js";
import { button, classes, each, el } from "../dom.js";
import { fill, isOutdated } from "../redraw.js";
import { reportCards } from "../odds/report.js";
import { on, reportsIn, table } from "../store.js";
import { say } from "../words.js";
import { codeEditor } from "./code.js";
import { EditedFile } from "./file.js";

/** Finds the line of a file at which a message begins. @param {string} message @param {string} file */
function lineOf(message, file) {
  const match = message.match(/^(.+?):(\d+): /);
  return match?.[1] === file ? Number(match[2]) : 0;
}

/** @param {TestRun} run */
function drawTests(run) {
  const failed = (run.Tests ?? []).filter((test) => test.Fault).length;
  const passed = (run.Tests?.length ?? 0) - failed;
  return el("article", { class: "card tests" },
    el("h2", {}, say(`Tests: ${passed} passed, ${failed} failed`, `テスト：成功 ${passed}、失敗 ${failed}`)),
    each(run.Tests, (test) => [
      el("p", { class: test.Fault ? "failed" : "passed" }, test.Fault ? "✗ " : "✓ ", test.Name),
      test.Fault && el("p", { class: "note fault" }, test.Fault),
      test.Log && el("details", {}, el("summary", {}, say("The fight's log", "戦闘のログ")), el("pre", {}, test.Log)),
    ]),
    run.Output && el("pre", {}, run.Output));
}

/** @param {string} name @param {AbortSignal} signal says that the editor has been closed */
export async function luaEditor(name, signal) {
  const rule = await EditedFile.open(name);
  const files = [rule, await EditedFile.open(rule.tests)];
  let shown = rule;
  /** @type {TestRun | undefined} */
  let run;
  const measured = () => reportsIn("lua").filter((report) => report.Subject === name);
  const [heading, notes, tests] = [el("div", { class: "heading" }), el("div", { class: "notes" }), el("div")];
  const editors = files.map((file) => codeEditor(file.name, (text) => {
    file.edit(text);
    draw();
  }));

  /** Lists the faults and warnings that have a line in the file that is shown. */
  function faults() {
    const [report] = measured();
    const messages = [
      ...each(report?.Notes, (note) => ({ kind: "warning", text: note.Text ?? "" })),
      ...each(run?.Tests, (test) => ({ kind: "fault", text: test.Fault })),
      { kind: "fault", text: report?.Fault ?? "" },
    ];
    return messages.map((message) => ({ ...message, line: lineOf(message.text, shown.name) })).filter((message) => message.line > 0);
  }

  async function save() {
    for (const file of files.filter((other) => other.isUnsaved)) await file.save();
    run = undefined;
    draw();
  }

  async function runTests() {
    await save();
    run = await call("lua/test", { File: name }, signal);
    draw();
  }

  async function discard() {
    if (!(await confirmed(say("Your unsaved edit will be lost.", "保存していない編集は失われます。"), say("Discard it", "破棄する")))) return;
    shown.revert();
    draw();
  }

  /** @param {EditedFile} file */
  function tab(file) {
    const choose = () => {
      shown = file;
      draw();
    };
    return button(file.isUnsaved ? `${file.name} ●` : file.name, choose, { "aria-pressed": String(file === shown), "data-key": file.name });
  }

  function draw() {
    const marked = faults();
    const editor = editors[files.indexOf(shown)];
    for (const other of editors) other.element.hidden = other !== editor;
    editor.show(shown.text, new Map(marked.map((fault) => [fault.line, fault.kind])));
    if (!isOutdated(heading, [shown.name, files.map((file) => file.isUnsaved), shown.hasConflict, marked, run])) return;
    fill(heading,
      el("div", { class: "segments" }, files.map(tab)),
      shown.isUnsaved && button(say("Discard", "編集を破棄"), discard, { class: "quiet" }),
      button(say("Run the tests", "テストを実行"), runTests, { "data-key": "test" }),
      button(say("Save", "保存"), save, { class: classes(files.some((file) => file.isUnsaved) && "primary"), title: "Ctrl+S", "data-key": "save" }));
    fill(notes,
      shown.hasConflict && el("p", { class: "note warning" }, say(
        "The file has changed on disk. Save asks before it replaces that, and Discard shows it.",
        "ファイルがほかで変更されました。「保存」は上書きの前に確認します。「編集を破棄」でその内容を表示します。")),
      marked.map((fault) => button(fault.text.split("\n")[0], () => editor.goToLine(fault.line), { class: `note ${fault.kind}` })));
    fill(tests, run && drawTests(run));
  }

  const element = el("div", { class: "editor" },
    el("div", { class: "writing" }, heading, editors.map((editor) => editor.element), notes),
    el("div", { class: "results" },
      tests,
      reportCards(measured, signal).element,
      el("p", { class: "faint" }, table.HasRules
        ? say("Each save is measured again, here or from your own editor.", "ここでも、お使いのエディタでも、保存するたびに測り直します。")
        : say("It is checked and measured once a game is on the table.", "卓に戦闘を置くと、検査と測定が行われます。"))));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  on("reports", draw, signal);
  on("files", () => Promise.all(files.map((file) => file.readAgain())).then(draw), signal);
  draw();
  await call("lua/follow", { File: name });
  return element;
}
