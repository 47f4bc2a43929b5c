// Lua with its colors and line numbers, to read or to edit.
import { el } from "../dom.js";
import { fill } from "../redraw.js";

const keywords = "and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while";

/** Each named group is the class of what it matches. A string or a comment that is still open runs to its end. */
const token = new RegExp([
  String.raw`(?<comment>--\[(?<commentLevel>=*)\[[^]*?(?:\]\k<commentLevel>\]|$)|--.*)`,
  String.raw`(?<string>\[(?<stringLevel>=*)\[[^]*?(?:\]\k<stringLevel>\]|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?)`,
  String.raw`(?<keyword>\b(?:${keywords})\b)`,
  String.raw`(?<numeral>\b\d[\w.]*)`,
  String.raw`(?<called>\b[A-Za-z_]\w*(?=\s*[({"]))`,
  String.raw`\w+|[^]`,
].join("|"), "g");

/** Gives an element for each line. @param {string} source @param {number} first the number of the first line */
function coloredLines(source, first) {
  const newLine = (/** @type {number} */ at) => el("div", { class: "code-line", "data-line": first + at });
  const lines = [newLine(0)];
  for (const match of source.matchAll(token)) {
    const kind = ["comment", "string", "keyword", "numeral", "called"].find((name) => match.groups?.[name] !== undefined);
    match[0].split("\n").forEach((part, at) => {
      if (at > 0) lines.push(newLine(lines.length));
      lines[lines.length - 1].append(kind ? el("span", { class: kind }, part) : part);
    });
  }
  for (const line of lines) line.normalize();
  return lines;
}

/** @param {string} source @param {number} first */
export function drawCode(source, first) {
  return el("div", { class: "code", tabindex: 0 }, el("div", { class: "colored" }, coloredLines(source, first)));
}

/**
 * An ordinary text area, so that input methods and undo work as they do anywhere. Its text is transparent, over a colored copy.
 * @param {string} label @param {(text: string) => unknown} onEdit
 */
export function codeEditor(label, onEdit) {
  const colored = el("div", { class: "colored", "aria-hidden": "true" });
  const area = el("textarea", { "aria-label": label, spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  const element = el("div", { class: "code editing" }, el("div", { class: "layers" }, colored, area));
  /** The kind of fault at each line. @type {Map<number, string>} */
  let faults = new Map();

  function draw() {
    const lines = coloredLines(area.value, 1);
    for (const [number, kind] of faults) lines[number - 1]?.classList.add(kind);
    fill(colored, lines);
    // The copy gives both their size, so the text area has nothing to scroll.
    area.scrollTo(0, 0);
  }

  area.addEventListener("input", () => {
    onEdit(area.value);
    draw();
  });
  return {
    element,
    /** @param {string} text @param {Map<number, string>} marked */
    show(text, marked) {
      if (text === area.value && colored.firstChild && String([...marked]) === String([...faults])) return;
      if (text !== area.value) area.value = text;
      faults = marked;
      draw();
    },
    /** @param {number} number */
    goToLine(number) {
      const start = area.value.split("\n").slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
      area.focus({ preventScroll: true });
      area.setSelectionRange(start, start);
      colored.children[number - 1]?.scrollIntoView({ block: "center" });
    },
  };
}
