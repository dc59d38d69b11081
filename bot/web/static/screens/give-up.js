// Asking before a game is given up.
import { post } from "../api.js";
import { button, h, openDialog } from "../dom.js";
import { t } from "../text.js";

/** @param {import("../types.js").Context} context */
export function open(context) {
  const { board } = context;
  if (!board) return;

  const giveUp = async () => {
    const answer = await post(`/api/games/${board.id}/give-up`);
    dialog.close();
    context.showBoard(answer.board);
  };

  const isShared = board.mode === "shared";
  const dialog = openDialog(
    t("Give up this game?"),
    h("p", null, isShared ? t("It ends for everyone.") : t("You can't continue it later.")),
    h(
      "div",
      { class: "actions" },
      button(t("Give up"), giveUp, "danger"),
      button(t("Keep playing"), () => dialog.close()),
    ),
  );
  dialog.classList.add("of-open-game");
}
