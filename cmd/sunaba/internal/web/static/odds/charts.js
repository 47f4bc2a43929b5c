// Draws the charts of a report. A mark with an example is a button that tells that fight.
/** @import { Chart, Drawing, Example, Mark, Path } from "../types.js" */
import { classes, each, el, svg } from "../dom.js";
import { say } from "../words.js";

/** @typedef {(example: Example) => unknown} OnExample */

/**
 * @param {Mark} mark @param {(value: number) => number} place gives a share of the width
 * @param {OnExample} [onExample]
 */
function drawMark(mark, place, onExample) {
  const { Example: example } = mark;
  const track = el("span", {
    class: "track",
    "--color": mark.Color || undefined,
    "--zero": place(0),
    "--from": Math.min(place(0), place(mark.Value)),
    "--to": Math.max(place(0), place(mark.Value)),
    "--low": place(mark.Low),
    "--high": place(mark.High),
  }, el("span", { class: "amount" }), mark.High > mark.Low && el("span", { class: "interval" }));
  const parts = [el("span", {}, mark.Label), track, el("b", {}, mark.Text)];
  if (!example || !onExample) return el("div", { class: "mark-row" }, parts);
  const title = say("Read a fight that ended so", "この結果になった戦闘を読む");
  return el("button", { class: "mark-row", type: "button", title, onclick: () => onExample(example) }, parts);
}

/** @param {Path} path @param {OnExample} [onExample] */
function drawPath(path, onExample) {
  const { Example: example } = path;
  const look = { d: path.Outline, class: classes(path.Class, !!example && "example"), fill: path.Fill || undefined, stroke: path.Stroke || undefined };
  const link = example && onExample && {
    role: "button",
    tabindex: 0,
    onclick: () => onExample(example),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      onExample(example);
    },
  };
  return svg("path", { ...look, ...link }, path.Tip && svg("title", {}, path.Tip));
}

/** @param {Drawing} drawing @param {OnExample} [onExample] */
function drawPicture(drawing, onExample) {
  return el("div", { class: "wide" }, svg("svg", { class: "drawing", viewBox: `0 0 ${drawing.Width} ${drawing.Height}` },
    each(drawing.Paths, (path) => drawPath(path, onExample)),
    each(drawing.Labels, (label) => svg("text", { x: label.X, y: label.Y, dy: ".35em", "text-anchor": label.Anchor, class: label.Class }, label.Text))));
}

/** @param {Chart} chart @param {OnExample} [onExample] */
export function drawChart(chart, onExample) {
  if (chart.Drawing) return drawPicture(chart.Drawing, onExample);
  if (!chart.Differences) return el("div", { class: "marks" }, each(chart.Bars, (mark) => drawMark(mark, (value) => value, onExample)));
  const reach = Math.max(0.001, ...chart.Differences.map((mark) => Math.max(mark.High, -mark.Low)));
  return el("div", { class: "marks differences" },
    chart.Differences.map((mark) => drawMark(mark, (value) => (1 + value / reach) / 2, onExample)),
    el("p", { class: "faint axis" }, chart.Axis));
}

/** @param {Chart | null} chart */
export function hasExamples(chart) {
  return [...(chart?.Bars ?? []), ...(chart?.Differences ?? []), ...(chart?.Drawing?.Paths ?? [])].some((mark) => mark.Example);
}
