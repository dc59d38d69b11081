// The leaderboards of the server that the player's link came from.
import { get } from "../api.js";
import { fill, h, openDialog } from "../dom.js";
import { t } from "../text.js";
import { bar, loadStyles, menu, pager } from "./parts.js";

/** @import { Rank } from "./figures.js" */

/** @param {Rank} shown @param {number} most */
function drawRank({ rank, name, own, points, figures }, most) {
  return h(
    "li",
    { class: own && "own" },
    h("span", { class: "rank", "data-rank": rank }, rank),
    h("p", null, h("bdi", null, name), own && h("span", { class: "you" }, t("you"))),
    h("strong", null, figures[0]),
    bar(points / most),
    h("small", null, figures[1]),
  );
}

/** @param {import("../types.js").Context} context */
export async function open({ session }) {
  let [table] = await Promise.all([get("/api/leaderboard"), loadStyles("leaderboard")]);
  let asked = 0;
  const body = h("div", { "aria-live": "polite" });
  const pages = pager((page) => show({ page: `${page}` }));
  const choice = { board: table.board, period: table.period };
  const boards = menu(t("Ranking"), Object.entries(table.boards), table.board, (board) =>
    show({ board }),
  );
  const periods = menu(t("Period"), Object.entries(table.periods), table.period, (period) =>
    show({ period }),
  );

  /** @param {{board?: string, period?: string, page?: string}} change */
  async function show({ page = "0", ...change }) {
    const turn = ++asked;
    const query = new URLSearchParams({ ...Object.assign(choice, change), page });
    const found = await get(`/api/leaderboard?${query}`);
    if (turn !== asked) return;
    table = found;
    draw();
  }

  function draw() {
    /** @type {Rank[]} */
    const ranks = [...table.ranks];
    // The player's own place is always shown, above or below the page that lacks it.
    if (table.own && !ranks.some((each) => each.own)) {
      ranks.splice(table.own.rank < ranks[0].rank ? 0 : ranks.length, 0, table.own);
    }
    const most = Math.max(1, ...ranks.map((each) => each.points));
    periods.hidden = Object.keys(table.periods).length === 0;
    fill(
      body,
      ranks.length > 0 &&
        h(
          "ul",
          { class: "plain-list ranks" },
          ranks.map((each) => drawRank(each, most)),
        ),
      table.absence && h("p", { class: "absence" }, table.absence),
      h("p", { class: "muted" }, table.scoring.join(" · ")),
    );
    pages.show(table);
  }

  draw();
  const title = [t("Leaderboard"), session.server?.name].filter(Boolean).join(" · ");
  const dialog = openDialog(
    title,
    h("div", { class: "fields" }, boards, periods),
    body,
    pages.element,
  );
  dialog.classList.add("leaderboard");
}
