// Asking before a step that cannot be undone.
import { button, h, openDialog } from "../dom.js";
import { t } from "../text.js";

/** @param {string} question @param {string} cost @param {string} label @param {() => unknown} action */
export function askFirst(question, cost, label, action) {
  async function confirm() {
    await action();
    dialog.close();
  }
  const cancel = button(t("Cancel"), () => dialog.close());
  const actions = h("div", { class: "actions" }, button(label, confirm, "danger"), cancel);
  const dialog = openDialog(question, h("p", null, cost), actions);
}
