// What the server sends about a match. bot/web/match_views.py writes these.
import type { Board } from "../types.js";
import type { Code } from "./figures.js";

export interface Round {
  number: number;
  rules: Board["rules"];
  clue: string | null;
  /** This is empty until the round is over. */
  answers: (Code & { meaning: string | null })[];
}

export interface Player {
  key: string;
  name: string;
  /** The player's position in the list. Players who tie have the same rank. */
  place: number;
  rank: number;
  points: number;
  seconds: number;
  has_left: boolean;
  won: boolean;
  /** This is null for a player who waits for their first round. */
  game: null | {
    status: string;
    turns: number;
    points: number;
    /** The rows of each board. */
    marks: string[][];
    /** This is null until the round is over. */
    guesses: Code[][] | null;
  };
}

export interface Match {
  id: number;
  title: string;
  facts: string[];
  list: string | null;
  about: string;
  phase: "lobby" | "countdown" | "round" | "break" | "podium" | "closed";
  rounds: number;
  round_seconds: number;
  fewest_players: number;
  /** When this phase ends, in seconds by the server's clock. */
  deadline: number | null;
  can_join: boolean;
  /** Why the match ended, unless it was played out. */
  ending: string | null;
  round: Round | null;
  earlier_rounds: Round[];
  has_rematch: boolean;
  players: Player[];
}

export interface Invite {
  link: string;
  screen: string;
  /** The address of a picture of the link. */
  qr: string;
}

/** What differs from one viewer to the next. A big screen has no key. */
export interface Seat {
  key: string | null;
  may_run: boolean;
  invite: Invite | null;
}
