// What the fight waits for: the open question as buttons, the faces of real dice, or a new start.
/** @import { Choice, Question } from "../types.js" */
import { call, click, run } from "../api.js";
import { onEnter } from "../dialogs.js";
import { button, checkbox, classes, each, el, select } from "../dom.js";
import { fill } from "../redraw.js";
import { addressOf } from "../routes.js";
import { on, reportsIn, table } from "../store.js";
import { say } from "../words.js";

const mostButtons = 30;

/** The hint for the open question, if one has been asked for. */
function currentHint() {
  return reportsIn("hint").find((report) => report.Revision === table.Revision);
}

function isTie() {
  return Object.values(currentHint()?.Chances ?? {}).every((chance) => chance?.IsBest);
}

/** When the buttons last changed. The second half of a double click would land on the new ones. */
let drawnAt = 0;

/** Returns the listener of a button, for the state in which it was drawn. @param {string} name @param {object} request */
function answering(name, request) {
  const revision = table.Revision;
  return (/** @type {MouseEvent} */ event) => {
    const isDoubleClick = event.detail > 1 && performance.now() - drawnAt < 400;
    return isDoubleClick ? undefined : click(name, request, revision);
  };
}

/** @param {Choice} choice @param {number} at */
function choiceButton(choice, at) {
  const chance = currentHint()?.Chances?.[at];
  const label = [
    el("span", { class: "answer" },
      el("span", {}, choice.Label),
      choice.Note && el("small", {}, choice.Note),
      choice.IsDefault && el("small", { class: "default" }, say("default", "既定"))),
    chance && el("b", { class: classes("chance", chance.IsBest && !isTie() && "best") }, chance.Chance, chance.Margin && el("small", {}, chance.Margin)),
  ];
  const title = [choice.Doc, chance && `${chance.Move}: ${chance.Chance}`].filter(Boolean).join("\n");
  return button(label, answering("answer", { Choice: at }), { class: classes("choice", choice.IsDefault && "primary"), title, "data-key": `choice ${at}` });
}

/** @param {Choice} choice */
function whyBarred(choice) {
  return el("span", { class: "reason" }, el("b", {}, choice.Label), say(": ", "："), choice.Doc);
}

/** @param {Question} question @param {HTMLElement} explanation */
function barredButtons(question, explanation) {
  return each(question.Barred, (choice) => {
    const explain = () => fill(explanation, whyBarred(choice));
    return button(choice.Label, explain, { class: "barred", "aria-disabled": "true", title: choice.Doc, onfocus: explain, "data-key": `barred ${choice.Label}` });
  });
}

/** @param {Question} question */
function gatheredChoices(question) {
  const request = { Units: question.Choices.filter((choice) => choice.IsDefault).map((choice) => choice.Unit) };
  const label = () => (request.Units.length > 0 ? say("Go on with these", "この内容で進める") : say("No one", "なし"));
  const proceed = button(label(), answering("pick", request), { class: "choice primary" });
  const boxes = question.Choices.map((choice) => checkbox(choice.Label, choice.IsDefault, (checked) => {
    request.Units = request.Units.filter((unit) => unit !== choice.Unit).concat(checked ? [choice.Unit] : []);
    proceed.textContent = label();
  }));
  return el("div", { class: "choices" }, proceed, boxes);
}

function hintText() {
  const hint = currentHint();
  if (!hint) return null;
  if (hint.IsRunning) return say("Working out the chances of winning…", "勝率を計算しています…");
  if (hint.Fault || !hint.Page) return hint.Fault;
  const outcome = hint.Page.Sections?.[0].Columns?.[1];
  const legend = isTie()
    ? say("No answer is surely better than another. ", "答えの間に、はっきりした差はありません。")
    : say("★ marks the best, and any that are too close to call. ", "★ は最善の答えと、それと僅差のものです。");
  return [say(`The chance that ${outcome}. `, `数字は「${outcome}」の確率です。`), legend, hint.Page.About?.[0]];
}

function hintButton() {
  const isAgain = !!currentHint()?.Page;
  const ask = () => call("measure", { Name: "hint", Words: isAgain ? ["--for", "10s"] : [] });
  const title = say("Show the chance of winning after each answer", "答えごとの勝率を表示する");
  return button(isAgain ? say("Look longer", "もっと調べる") : say("Hint", "ヒント"), ask, { class: "quiet", "data-key": "hint", title });
}

/** A long run of choices, such as an amount of damage, is a list. @param {Question} question */
function choiceList(question) {
  const request = { Choice: question.Choices.findIndex((choice) => choice.IsDefault) };
  const label = (/** @type {Choice} */ choice, /** @type {number} */ at) => [choice.Label, choice.Note, currentHint()?.Chances?.[at]?.Chance].filter(Boolean).join("  ");
  const list = select(question.Choices.map((choice, at) => [String(at), label(choice, at)]), String(request.Choice),
    (at) => (request.Choice = Number(at)), { class: "choice", "aria-label": question.Text });
  return [list, button("OK", answering("answer", request), { class: "choice primary" })];
}

/** @param {Question} question */
function drawQuestion(question) {
  const heading = el("h2", {}, question.Text);
  if (question.IsGathered) return [heading, gatheredChoices(question)];
  // A few reasons are given at once, and the rest on a click.
  const areFew = !question.IsMove && (question.Barred?.length ?? 0) <= 2;
  const explanation = el("p", { class: "faint", "aria-live": "polite" }, areFew && each(question.Barred, whyBarred), hintText());
  const usual = { Choice: question.Choices.findIndex((choice) => choice.IsDefault), AsUsual: true };
  const extras = el("div", { class: "buttons" },
    question.IsOfMover && button(say("Defaults for the rest", "あとは既定どおり"), answering("answer", usual), { "data-key": "usual" }),
    question.IsOfMover && button(say("Back", "選び直す"), () => run("cancel"), { class: "quiet" }),
    hintButton());
  return [
    el("div", { class: "heading" }, heading, extras),
    el("div", { class: "choices" }, question.Choices.length > mostButtons ? choiceList(question) : question.Choices.map(choiceButton)),
    question.Barred && !areFew && question.Barred.length <= mostButtons && el("div", { class: "choices" }, barredButtons(question, explanation)),
    explanation,
  ];
}

function drawRoll() {
  const revision = table.Revision;
  const input = el("input", { class: "faces", "aria-label": say("The faces", "出目"), placeholder: "6 5 1", inputmode: "numeric", autocomplete: "off" });
  const supply = () => input.value.trim() && click("enter", { Line: input.value }, revision);
  onEnter(input, supply);
  return [
    el("h2", {}, table.Roll),
    el("div", { class: "choices" },
      input,
      button("OK", supply, { class: "primary" }),
      button(say("Let sunaba roll it", "sunaba に振らせる"), answering("enter", { Line: "" }))),
  ];
}

function drawWait() {
  if (table.Question) return drawQuestion(table.Question);
  if (table.Roll) return drawRoll();
  if (table.Units && !table.HasBegun) {
    const start = button(say("Begin the fight", "戦闘を始める"), () => run("start"), { class: "choice primary" });
    return [el("h2", {}, say("Add units for both sides, and then begin.", "両方の陣営のユニットを加えてから、始めてください。")), el("div", { class: "choices" }, start)];
  }
  const link = el("a", { class: "button primary", href: addressOf("start") }, say("Choose a fight", "戦闘を選ぶ"));
  return [el("h2", {}, table.Outcome || say("There is no fight yet.", "戦闘はまだありません。")), el("div", { class: "choices" }, link)];
}

export function questionPanel() {
  const element = el("section", { class: "question", "aria-label": say("The open question", "今の質問") });
  let drawn = "";

  function show() {
    const hint = currentHint();
    const isNewQuestion = !drawn.startsWith(`${table.Revision} `);
    const state = `${table.Revision} ${hint?.ID} ${hint?.IsRunning}`;
    if (state === drawn) return;
    drawn = state;
    const takesFocus = isNewQuestion && (element.contains(document.activeElement) || document.activeElement === document.body);
    const chooser = table.Units?.find((unit) => unit.Name === table.Question?.Chooser);
    element.style.setProperty("--side", chooser?.Color ?? "");
    fill(element, drawWait());
    if (isNewQuestion) drawnAt = performance.now();
    if (takesFocus) focusDefault();
  }

  function focusDefault() {
    const first = element.querySelector(".faces, .primary");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  on("table", show);
  on("reports", show);
  show();
  return { element, focusDefault };
}
