// A report as a card, from its first sketch to its verdict.
/** @import { OnExample } from "./charts.js" */
/** @import { Example, Page, Progress, Report, Section } from "../types.js" */
import { call } from "../api.js";
import { copy, openDialog } from "../dialogs.js";
import { button, each, el } from "../dom.js";
import { fill, isOutdated } from "../redraw.js";
import { on, reports } from "../store.js";
import { drawBlock } from "../table/blocks.js";
import { drawLine } from "../table/log.js";
import { grouped, say } from "../words.js";
import { drawChart, hasExamples } from "./charts.js";

/** @param {Report} report @param {Example} example */
async function tellFight(report, example) {
  const id = await call("report/replay", { ID: report.ID, Example: example });
  const listening = new AbortController();
  const story = reportCards(() => [reports.get(id)].filter((found) => found !== undefined), listening.signal);
  openDialog(say("A fight that ended so", "この結果になった戦闘"), story.element, "story").addEventListener("close", () => {
    listening.abort();
    call("report/close", { ID: id });
  });
}

/** @param {Section} section */
function drawFigures(section) {
  const cell = (/** @type {"th" | "td"} */ tag) => (/** @type {string} */ text, /** @type {number} */ at) =>
    el(tag, { class: section.IsNumeric?.[at] && "number" }, text);
  return el("div", { class: "wide" }, el("table", { class: "figures" },
    el("tr", {}, each(section.Columns, cell("th"))),
    each(section.Rows, (row) => el("tr", {}, row.map(cell("td"))))));
}

/** @param {Section} section @param {OnExample} onExample */
function drawSection(section, onExample) {
  const figures = section.Rows && drawFigures(section);
  const note = section.Note && el("p", { class: "faint" }, section.Note);
  if (!section.Chart) return el("section", {}, el("h3", {}, section.Heading), figures, note);
  return el("section", {},
    el("h3", {}, section.Heading),
    drawChart(section.Chart, onExample),
    hasExamples(section.Chart) && el("p", { class: "faint" }, say("Click an outcome to read a fight that ended so.", "結果をクリックすると、そうなった戦闘を読めます。")),
    el("details", {}, el("summary", {}, say("The figures", "数値を見る")), figures, note));
}

/** @param {Report} report @param {Page} page */
function drawPage(report, page) {
  const sections = each(page.Sections, (section) => drawSection(section, (example) => tellFight(report, example)));
  const shownFirst = report.Name === "odds" ? 2 : 1;
  const about = each(page.About, (line) => el("p", { class: "faint" }, line));
  return [
    page.Verdicts && el("div", { class: "verdict" }, page.Verdicts.map((verdict) => el("p", {}, verdict))),
    drawBefore(report),
    each(page.Warnings, (warning) => warning && el("p", { class: "note warning" }, warning)),
    sections.slice(0, shownFirst),
    sections.length > shownFirst
      ? el("details", {}, el("summary", {}, say("More results, and the method", "ほかの結果と計算方法")), sections.slice(shownFirst), about)
      : about,
    el("div", { class: "repeat" },
      el("code", { title: say("The command that repeats it", "同じ結果を出すコマンド") }, page.Command),
      el("span", {},
        button(say("Copy", "コピー"), () => copy(page.Command), { class: "quiet" }),
        el("a", { class: "button quiet", href: `download/report/${report.ID}`, download: true }, say("Download", "ダウンロード")))),
  ];
}

/** @param {Report} report */
function drawBefore(report) {
  return report.Before && el("p", { class: "faint" }, say("Before this edit: ", "編集前："), report.Before.join(" "));
}

/** @param {Progress} progress */
function progressText({ Played: played, Planned: planned, States: states, SecondsLeft: seconds, IsSearching: isSearching }) {
  const left = seconds > 0 ? say(`, about ${seconds} s left`, `、残り約${seconds}秒`) : "";
  if (states > 0) return say(`Solving: ${grouped(states)} states so far`, `計算中：状態数 ${grouped(states)}`);
  if (isSearching) return say("Searching for the best play", "最善手を探索中");
  if (played === 0) return say("Working…", "計算中…");
  const count = planned > 0 ? `${grouped(played)} / ${grouped(planned)}` : grouped(played);
  return say(`${count} fights${left}`, `${count}回${left}`);
}

/** @param {Report} report */
function drawBody(report) {
  const { Played: played, Planned: planned } = report.Progress;
  return [
    each(report.Notes, drawBlock),
    report.Fault && el("p", { class: "note fault" }, report.Fault),
    report.IsRunning && el("div", { class: "progress" },
      el("progress", { max: planned || 1, value: planned > 0 && played, "aria-label": say("Progress", "進み具合") }),
      el("span", { class: "faint" }, progressText(report.Progress))),
    report.Sketch && [drawChart(report.Sketch), drawBefore(report)],
    report.IsStopped && !report.Page && !report.Sketch && el("p", { class: "faint" }, say("It was stopped before it had a result.", "結果が出る前に中断しました。")),
    report.Page && drawPage(report, report.Page),
    report.Story && el("div", {}, report.Story.map((line) => drawLine(line))),
    report.Text && el("pre", { tabindex: 0 }, report.Text),
  ];
}

/** The buttons stay in place while the rest is drawn again, so that a click on Stop is not lost. @param {number} id */
function card(id) {
  const [title, body] = [el("h2"), el("div")];
  const stop = button(say("Stop", "止める"), () => call("report/stop", { ID: id }));
  const close = button("×", () => call("report/close", { ID: id }), { class: "quiet", "aria-label": say("Close", "閉じる") });
  const element = el("article", { class: "card report" }, el("div", { class: "heading" }, title, stop, close), body);

  /** @param {Report} report */
  function show(report) {
    if (!isOutdated(element, report)) return;
    const stopped = report.IsStopped && el("span", { class: "chip aside" }, say("stopped", "中断"));
    fill(title, report.Page?.Title || report.Title || report.Subject, stopped);
    stop.hidden = !report.IsRunning;
    close.hidden = report.Slot !== "listed";
    element.ariaBusy = String(report.IsRunning);
    fill(body, drawBody(report));
  }
  return { element, show };
}

/** Keeps a card for each report that a function lists. @param {() => Report[]} listed @param {AbortSignal} [signal] ends that */
export function reportCards(listed, signal) {
  const element = el("div", { class: "reports" });
  /** @type {Map<number, ReturnType<typeof card>>} */
  const cards = new Map();

  function show() {
    const wanted = listed();
    for (const [id, old] of cards) {
      if (wanted.some((report) => report.ID === id)) continue;
      old.element.remove();
      cards.delete(id);
    }
    wanted.forEach((report, at) => {
      const shown = cards.get(report.ID) ?? card(report.ID);
      if (!cards.has(report.ID)) element.insertBefore(shown.element, element.children[at] ?? null);
      cards.set(report.ID, shown);
      shown.show(report);
    });
  }

  on("reports", show, signal);
  show();
  return { element, show };
}
