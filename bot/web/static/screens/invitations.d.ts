// What the server sends about invitations. bot/web/invitation_views.py writes these.
import type { Board } from "../types.js";
import type { Code } from "./figures.js";

/** The Name box, which only a guest gets. */
export type Naming = null | { name: string; limit: number };

export interface Listed {
  invitation: string;
  title: string;
  facts: string[];
  clue: string | null;
  created_at: number;
}

export interface Player {
  name: string;
  score: string;
  /** This is empty until the viewer may see the guesses. */
  grids: Code[][];
}

export interface Invitation extends Listed {
  link: string;
  race: boolean;
  rules: Board["rules"];
  custom: boolean;
  /** Why it can no longer be joined. */
  state: string | null;
  closes_at: number | null;
  naming: Naming;
  /** Only the player who chose the secret gets it. */
  secret: string | null;
  game: null | { id: number; open: boolean };
  can_join: boolean;
  can_withdraw: boolean;
  can_answer: boolean;
  takes_part: boolean;
  players: Player[];
  rematches: Listed[];
}

export interface Choices {
  rules: {
    name: string;
    title: string;
    guesses: number;
    limits: number[];
    uses_words: boolean;
    has_hard_mode: boolean;
    pegs: string[];
  }[];
  languages: { code: string; name: string }[];
  language: string;
  max_clue: number;
  naming: Naming;
}
