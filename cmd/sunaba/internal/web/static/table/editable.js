// An input for a value of the fight, a sheet or an option.
/** @import { Editable } from "../types.js" */
import { el, select } from "../dom.js";

/** If save fails, the input goes back to the value that holds. @param {Editable} editable @param {(value: string) => Promise<unknown>} save */
export function editableInput(editable, save) {
  const attributes = { "data-key": editable.Key, "data-sent": editable.Value };
  const input = editable.Choices
    ? select(editable.Choices, editable.Value, () => {}, attributes)
    : el("input", { ...attributes, value: editable.Value, inputmode: "decimal", autocomplete: "off" });
  input.addEventListener("change", async () => {
    input.dataset.sent = input.value;
    try {
      await save(input.value);
    } catch (fault) {
      input.value = input.dataset.sent = editable.Value;
      throw fault;
    }
  });
  return input;
}
