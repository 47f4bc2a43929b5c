// The GM's page: its header, and the screen that the address names.
/** @import { Screen } from "./types.js" */
import { run, stopChange, toastFaults } from "./api.js";
import { button, each, el } from "./dom.js";
import { fill } from "./redraw.js";
import { follow } from "./feed.js";
import { formScreen } from "./form/screen.js";
import { oddsScreen } from "./odds/screen.js";
import { addressOf, currentRoute } from "./routes.js";
import { rulesScreen } from "./rules/screen.js";
import { startScreen } from "./start.js";
import { forgetReports, on, receive, table } from "./store.js";
import { drawBlock } from "./table/blocks.js";
import { tableScreen } from "./table/screen.js";
import { themeButton } from "./theme.js";
import { say } from "./words.js";

/** @type {Record<string, () => Screen>} */
const makers = { start: startScreen, form: formScreen, table: tableScreen, rules: rulesScreen, odds: oddsScreen };

/** Each is built when it is first shown. @type {Map<string, Screen>} */
const screens = new Map();

const tabs = el("nav");
const notices = el("div", { class: "notices", role: "alert" });
const main = el("main");

function showScreen() {
  if (!Object.hasOwn(makers, currentRoute().screen)) history.replaceState(null, "", addressOf(table.Units ? "table" : "start"));
  const { screen: name, argument } = currentRoute();
  const screen = screens.get(name) ?? makers[name]();
  if (!screens.has(name)) main.append(screen.element);
  screens.set(name, screen);
  for (const other of screens.values()) other.element.hidden = other !== screen;
  const current = name === "form" ? "start" : name;
  const labels = { start: say("Start", "はじめる"), table: say("Table", "卓"), rules: say("Rules", "ルール"), odds: say("Odds", "確率") };
  fill(tabs, Object.entries(labels).map(([tab, label]) =>
    el("a", { href: addressOf(tab), "aria-current": tab === current && "page", "data-key": tab }, label)));
  screen.show?.(argument);
}

function build() {
  document.documentElement.lang = table.Lang;
  const other = table.Lang === "ja" ? { lang: "en", label: "English" } : { lang: "ja", label: "日本語" };
  const header = el("header", { class: "top" },
    el("span", { class: "logo" }, el("img", { src: "static/icon.svg", alt: "" }), el("span", {}, "sunaba")),
    tabs,
    button(other.label, () => run("lang", other.lang), { class: "quiet", lang: other.lang }),
    themeButton());
  const waiting = el("div", { class: "waiting" }, say("Playing…", "進行中…"), button(say("Cancel", "取り消す"), stopChange));
  document.body.append(header, notices, main, waiting);
  addEventListener("hashchange", showScreen);
  showScreen();
}

on("table", () => {
  if (!main.isConnected) build();
  // Unsaved edits outlive a reload.
  if (table.Lang !== document.documentElement.lang) location.reload();
  document.title = table.Title ? `${table.Title} · sunaba` : "sunaba";
  fill(notices, each(table.Notices, drawBlock));
});
toastFaults();
follow(receive, forgetReports);
