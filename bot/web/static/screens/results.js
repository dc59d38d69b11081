// The results of a challenge or a race, with everyone's guesses once the viewer may see them.
import { get } from "../api.js";
import { fill, h, openDialog } from "../dom.js";
import { t } from "../text.js";
import { drawCode, loadStyles, minutesAndSeconds, pager } from "./parts.js";

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return minutesAndSeconds(seconds);
  return t("{hours}h {minutes}m", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {import("./figures.js").Standing} standing */
function drawPlayer({ rank, name, own, score, seconds, assisted, grids }) {
  const facts = [score, seconds !== null && duration(seconds), assisted && t("assisted")];
  return h(
    "li",
    { "data-player": name },
    h(
      "div",
      { class: "standing" },
      rank && h("span", { class: "rank", "data-rank": rank }, rank),
      h(
        "p",
        null,
        h("bdi", null, name),
        own && h("span", { class: "you" }, t("you")),
        " ",
        h("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
      ),
    ),
    grids.map((rows) => h("div", { class: "standing-grid" }, rows.map(drawCode))),
  );
}

/** @param {import("../types.js").Context} context */
export async function open({ board }) {
  if (!board) return;
  const body = h("div");
  const pages = pager(show);

  /** @param {number} page */
  async function show(page) {
    const found = await get(`/api/games/${board?.id}/results?page=${page}`);
    fill(
      body,
      found.note && h("p", { class: "callout" }, found.note),
      h("ul", { class: "plain-list race-results" }, found.players.map(drawPlayer)),
    );
    pages.show(found);
  }

  await Promise.all([show(0), loadStyles("results")]);
  openDialog(t("Results"), h("p", { class: "muted" }, board.title), body, pages.element);
}
