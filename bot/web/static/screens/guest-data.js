// Exporting and deleting a guest's data. A Discord player does both with /privacy.
import { del, get } from "../api.js";
import { announce, button, h } from "../dom.js";
import { t } from "../text.js";
import { askFirst } from "./ask-first.js";

/** @import { Context } from "../types.js" */

/** @param {Context} context */
export const dataButtons = (context) =>
  h(
    "div",
    { class: "actions" },
    button(t("Export my data"), download),
    button(t("Delete my data"), () => askToDelete(context)),
  );

async function download() {
  const text = JSON.stringify(await get("/api/privacy"), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: "word-code.json" }).click();
}

/** @param {Context} context */
function askToDelete(context) {
  async function erase() {
    await del("/api/privacy");
    await context.reloadSession();
    announce(t("Your data is deleted."));
  }

  const cost = t("This deletes your name, games, challenges and statistics for good.");
  askFirst(t("Delete your data?"), cost, t("Delete"), erase);
}
