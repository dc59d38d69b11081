// Signing in by a link from Discord.
import { ApiError, get, post } from "../api.js";
import { button, h, openDialog } from "../dom.js";
import { t } from "../text.js";

/** @import { Session } from "../types.js" */

/** @param {{current: string, new: string}} names @returns {Promise<boolean>} */
function askToSwitch({ current, new: other }) {
  const dialog = openDialog(
    t("Change player?"),
    h(
      "p",
      null,
      t("{current} is signed in here, and this link is for {other}.", { current, other }),
    ),
    h(
      "div",
      { class: "actions" },
      button(t("Sign in as {name}", { name: other }), () => dialog.close("switch"), "primary"),
      button(t("Stay as {name}", { name: current }), () => dialog.close()),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "switch"));
  });
}

/**
 * Returns the game that the link names, or why the link was refused.
 * @param {string} link
 * @param {(session: Session) => Promise<void>} adopt
 * @returns {Promise<{game?: number | null, notice?: string}>}
 */
export async function follow(link, adopt, replace = false) {
  try {
    const session = await post("/api/session", { link, replace });
    await adopt(session);
    return { game: session.game };
  } catch (error) {
    // The link stays in the address after a passing failure, so that it is tried again.
    if (!(error instanceof ApiError) || ![400, 409, 422].includes(error.status)) throw error;
    await adopt(await get("/api/session"));
    if (error.status !== 409) return { notice: error.message };
    return (await askToSwitch(error.body)) ? follow(link, adopt, true) : {};
  }
}
