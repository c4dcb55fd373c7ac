// Forms in dialogs.

import { byId } from "./dom.js";

/**
 * Open a dialog with `values` in its fields. It closes once `submit(values)` has succeeded, so a
 * refusal loses nothing that was typed. Number fields give numbers, or null when empty.
 */
export function askInDialog(id, values, submit) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  const valueOf = ({ type, value }) =>
    type !== "number" ? value : value === "" ? null : Number(value);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const fields = [...form.querySelectorAll("[name]")];
    await submit(Object.fromEntries(fields.map((field) => [field.name, valueOf(field)])));
    dialog.close();
  };
  dialog.showModal();
}
