// A hint: how many words still fit, and the best guess for a player who accepts its cost.
import { post } from "../api.js";
import { button, fill, h, openDialog } from "../dom.js";
import { t } from "../text.js";
import { drawCode, loadStyles } from "./parts.js";

/** @param {import("../types.js").Context} context */
export async function open(context) {
  const { board } = context;
  if (!board) return;
  const game = `/api/games/${board.id}`;
  const [hint] = await Promise.all([post(`${game}/hint`), loadStyles("hint")]);
  const keepPlaying = () => button(t("Keep playing"), () => dialog.close(), "primary");

  async function showBestGuess() {
    const best = await post(`${game}/best-guess`);
    if (context.board?.id === best.board.id) context.showBoard(best.board);
    const advice = h("p", { tabindex: -1 }, best.advice);
    fill(
      offer,
      best.code && drawCode(best.code),
      advice,
      h("p", { class: "muted" }, best.cost),
      h("div", { class: "actions" }, keepPlaying()),
    );
    advice.focus();
  }

  const offer = h(
    "div",
    { class: "hint-offer" },
    h(
      "p",
      { class: "callout" },
      board.match ? t("The best guess waits until the round is over.") : hint.offer,
    ),
    h(
      "div",
      { class: "actions" },
      !board.match && button(t("Best guess (assisted)"), showBestGuess),
      keepPlaying(),
    ),
  );
  const dialog = openDialog(
    t("Hint"),
    h("p", { class: "hint-count" }, hint.headline),
    hint.boards.length > 0 && h("p", { class: "hint-note" }, hint.boards.join(" · ")),
    hint.caveat && h("p", { class: "hint-note muted" }, hint.caveat),
    offer,
  );
  dialog.classList.add("of-open-game");
}
