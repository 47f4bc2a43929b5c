// Takes in characters that are dropped, pasted or chosen as files.
import { button, el } from "./dom.js";
import { say } from "./words.js";

/** Bytes is in base 64, since only the server knows how a file is encoded. @typedef {{Name: string, Bytes: string}} Dropped */
/** @typedef {(dropped: Dropped) => Promise<unknown>} Taker */

/** @param {string} name @param {Blob} contents @returns {Promise<Dropped>} */
function read(name, contents) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ Name: name, Bytes: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(say(`${name} cannot be read.`, `${name} を読み込めません。`)));
    reader.readAsDataURL(contents);
  });
}

/** @param {File[]} files @param {Taker} take */
async function takeAll(files, take) {
  for (const file of files) await take(await read(file.name, file));
}

/** Has a screen take the files that are dropped on it, and what is pasted outside its inputs. @param {HTMLElement} screen @param {Taker} take */
export function acceptCharacters(screen, take) {
  screen.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    screen.classList.add("dropping");
  });
  screen.addEventListener("dragleave", () => screen.classList.remove("dropping"));
  screen.addEventListener("drop", (event) => {
    screen.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    takeAll([...event.dataTransfer.files], take);
  });
  document.addEventListener("paste", async (event) => {
    const isInInput = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (screen.hidden || isInInput || !event.clipboardData) return;
    const text = event.clipboardData.getData("text/plain");
    if (text) await take(await read(say("clipboard", "クリップボード"), new Blob([text])));
    else await takeAll([...event.clipboardData.files], take);
  });
}

/** @param {string} label @param {Taker} take */
export function fileButton(label, take) {
  const input = el("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    takeAll([...(input.files ?? [])], take);
    input.value = "";
  });
  return [button(label, () => input.click()), input];
}
