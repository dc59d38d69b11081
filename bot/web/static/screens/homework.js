// Carrying on with homework, and the report at its end.
import { post } from "../api.js";
import { button, h, openDialog } from "../dom.js";
import { openScreen } from "../screens.js";
import { t } from "../text.js";

/** @import { Context } from "../types.js" */

/** @param {Context} context */
export async function open(context) {
  if (context.board?.homework) await carryOn(context, context.board.homework);
}

/** @param {Context} context @param {number} assignment */
export async function carryOn(context, assignment, retry = false) {
  const { board, report } = await post("/api/games/homework", { assignment, retry });
  if (board) return context.showBoard(board);

  async function tryAgain() {
    await carryOn(context, assignment, true);
    dialog.close();
  }

  async function showGames() {
    dialog.close();
    await openScreen("games", context);
  }

  const hasMissed = report.missed.length > 0;
  const dialog = openDialog(
    report.name,
    h("p", null, t("Found at the first try: {found} of {tried}.", report)),
    hasMissed && h("p", null, t("Still to learn: {words}", { words: report.missed.join(", ") })),
    h(
      "div",
      { class: "actions" },
      hasMissed && report.open && button(t("Try missed words again"), tryAgain, "primary"),
      button(t("Your games"), showGames),
    ),
  );
}
