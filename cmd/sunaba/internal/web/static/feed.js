// Follows the server's feed, which sends the latest value of each topic and then every change.
import { el } from "./dom.js";

const offline = el("p", { class: "offline", role: "alert", hidden: true });

/** @param {(topic: string, value: any) => void} onMessage @param {() => void} onOpen is called before the latest values come */
export function follow(onMessage, onOpen = () => {}) {
  // Before the first message, the language is not known.
  offline.textContent = "sunaba is not running. Start it again, and open its new address. The fight is in its autosaves.\n" +
    "sunaba が終了しています。もう一度起動して、新しいアドレスを開いてください。戦闘は自動保存から再開できます。";
  document.body.prepend(offline);
  /** @type {EventSource | undefined} */
  let source;
  const connect = () => {
    source = new EventSource("events");
    source.addEventListener("open", () => {
      offline.hidden = true;
      onOpen();
    });
    source.addEventListener("error", () => (offline.hidden = false));
    source.addEventListener("message", (event) => {
      const { Topic, Value } = JSON.parse(event.data);
      onMessage(Topic, Value);
    });
  };
  // A browser has only six connections to a server, so a tab in the background gives its own up.
  document.addEventListener("visibilitychange", () => {
    source?.close();
    if (!document.hidden) connect();
  });
  connect();
}
