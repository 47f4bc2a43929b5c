// Light and dark follow the system until the user switches them.
import { button } from "./dom.js";
import { say } from "./words.js";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export function themeButton() {
  const label = say("Light or dark", "明るい表示と暗い表示の切り替え");
  return button("◐", () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  }, { class: "quiet", title: label, "aria-label": label });
}
