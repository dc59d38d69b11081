// The summary of a finished game: copying it, or posting it in the channel that the link came from.
import { get, post } from "../api.js";
import { announce, button, h, loadStyle, openDialog } from "../dom.js";
import { host, inActivity } from "../host.js";
import { t } from "../text.js";

/** @param {import("../types.js").Context} context */
export async function open({ board }) {
  if (!board) return;
  const game = `/api/games/${board.id}`;
  const [{ text, can_post }] = await Promise.all([get(`${game}/summary`), loadStyle("share")]);
  const summary = h("pre", { class: "summary" }, text);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      announce(t("The summary is copied."));
    } catch {
      // A page without HTTPS has no clipboard.
      getSelection()?.selectAllChildren(summary);
      announce(t("The summary is selected. Copy it from there."));
    }
  }

  async function postInChannel() {
    await post(`${game}/share`);
    dialog.close();
    announce(t("The summary is posted in Discord."));
  }

  // Closing the share sheet rejects its promise, and needs no message.
  const send = () => navigator.share({ text }).catch(() => {});
  const dialog = openDialog(
    t("Share"),
    summary,
    h(
      "div",
      { class: "actions" },
      inActivity && button(t("Share"), () => host.share?.(text), "primary"),
      button(t("Copy"), copy, inActivity ? undefined : "primary"),
      can_post && button(t("Post in Discord"), postInChannel),
      !inActivity && "share" in navigator && button(t("Send to an app"), send),
    ),
  );
}
