// The address of a screen is #NAME or #NAME/ARGUMENT, so a reload stays on it.

/** @param {string} screen @param {string} argument */
export function addressOf(screen, argument = "") {
  return argument ? `#${screen}/${encodeURIComponent(argument)}` : `#${screen}`;
}

/** @param {string} screen @param {string} [argument] */
export function go(screen, argument) {
  location.hash = addressOf(screen, argument);
}

export function currentRoute() {
  const [screen, argument = ""] = location.hash.slice(1).split("/");
  return { screen, argument: decodeURIComponent(argument) };
}
