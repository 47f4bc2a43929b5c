// The log, with its dice drawn as dice.
/** @import { Line } from "../types.js" */
import { classes, el } from "../dom.js";
import { say } from "../words.js";

const faces = /(\[(?:\d+(?:[ ,]\d+)*|\?)\])/;

/** @param {string} text */
function withDice(text) {
  return text.split(faces).map((part, at) => {
    if (at % 2 === 0) return part;
    return el("span", { class: "dice" }, part.slice(1, -1).split(/[ ,]/).map((face) => [el("span", { class: "die" }, face), " "]));
  });
}

/** @param {Line} line @param {() => unknown} [onWhy] */
export function drawLine(line, onWhy) {
  if (line.Level <= 0) return el("h3", { class: "told" }, line.Text.replace(/^[─ ]+|[─ ]+$/g, ""));
  const attributes = { class: classes("told", line.Level === 1 && "first", line.Secret && "secret"), "--level": line.Level };
  const text = [line.Secret && el("span", { class: "chip aside" }, say("secret", "シークレット")), withDice(line.Text)];
  if (!line.HasWhy || !onWhy) return el("p", attributes, text);
  return el("button", { ...attributes, type: "button", title: say("Why?", "なぜ？"), onclick: onWhy }, text);
}

/** Keeps the lines that have not changed, so that a screen reader hears only the new. @param {(at: number) => unknown} [onWhy] */
export function logPanel(onWhy) {
  const element = el("div", { class: "log", role: "log", tabindex: 0 });
  /** The lines that are drawn, by their place in the whole log. @type {Map<number, {json: string, node: HTMLElement}>} */
  const drawn = new Map();
  let followsEnd = true;
  element.addEventListener("scroll", () => (followsEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40));
  const scrollToEnd = () => followsEnd && element.scrollTo(0, element.scrollHeight);
  new ResizeObserver(scrollToEnd).observe(element);

  /** @param {Line[]} lines @param {number} first the place of the first of them */
  function show(lines, first) {
    element.ariaLabel = say("Log", "ログ");
    for (const [at, { json, node }] of drawn) {
      if (json === JSON.stringify(lines[at - first])) continue;
      node.remove();
      drawn.delete(at);
    }
    lines.forEach((line, i) => {
      const at = first + i;
      if (drawn.has(at)) return;
      const node = drawLine(line, onWhy && (() => onWhy(at)));
      const previous = drawn.get(at - 1);
      if (previous) previous.node.after(node);
      else element.prepend(node);
      drawn.set(at, { json: JSON.stringify(line), node });
      followsEnd = true;
    });
    scrollToEnd();
  }
  return { element, show };
}
