// The big screen, for a projector or a stream. It needs the match's invitation, and no sign-in.
import { post } from "../api.js";
import { announce } from "../dom.js";
import { Live } from "../live.js";
import { loadMatchStyles, MatchView } from "./match-view.js";

/** A rematch's lobby takes the podium's place once the room has had this long to see it. */
const PODIUM_MS = 10_000;
const RETRY_MS = 3000;

/** @type {MatchView | null} */
let view = null;
/** @type {() => void} */
let onFrame = () => {};
let following = 0;

const live = new Live(
  {
    frame(frame) {
      view?.receive(frame);
      onFrame();
    },
    refused(reason) {
      live.stop();
      announce(reason);
    },
    doubt() {},
  },
  "/api/matches/screen",
);

/**
 * @param {import("../types.js").Context} context
 * @returns {Promise<void>}
 */
export async function open(context, invitation = location.hash.slice(1)) {
  const [found] = await Promise.all([post("/api/matches/view", { invitation }), loadMatchStyles()]);
  if (found.rematch) return open(context, found.rematch);
  clearTimeout(following);
  following = 0;
  view?.close();
  view = new MatchView(context, found.id, { isBig: true });
  const { may_run, invite } = found;
  view.receive({ type: "seat", match: found.id, key: null, may_run, invite });
  history.replaceState(null, "", `/screen#${invitation}`);

  let endedAt = 0;
  /** @param {number} wait */
  function followRematch(wait) {
    following = setTimeout(
      () => open(context, invitation).catch(() => followRematch(RETRY_MS)),
      wait,
    );
  }
  onFrame = () => {
    if (view?.match?.deadline === null) endedAt ||= performance.now();
    if (view?.match?.has_rematch && !following) {
      followRematch(endedAt + PODIUM_MS - performance.now());
    }
  };
  live.watch({ invitation });
}
