// What the server sends to the screens beside the board. Each is written by its module in bot/web/api.
import type { GridRow, Typing } from "../types.js";

/** A word or a row of pegs. One that was played also has its marks. */
export interface Code extends Partial<Pick<GridRow, "marks" | "count">> {
  labels: string[];
  pegs: string | null;
  spoken: string;
}

export interface Turn {
  /** The guess on each board that was still open. */
  rows: Code[];
  author: string | null;
  before: number;
  after: number;
  skill: number;
  luck: number | null;
  pick: Code;
}

export interface Standing {
  rank: number | null;
  name: string;
  own: boolean;
  score: string;
  seconds: number | null;
  assisted: boolean;
  grids: Code[][];
}

export interface Tally {
  title: string;
  played: number;
  won: number;
  win_rate: number;
  points: number;
  /** The wins in one guess, in two, and so on. */
  spread: number[];
}

export interface Day {
  date: string;
  today: boolean;
  /** This is 0 for a loss, and null for a daily that was not finished. */
  won_in: number | null;
  assisted: boolean;
}

export interface Badge {
  emoji: string;
  name: string;
  reason: string;
  earned: boolean;
}

export interface Rank {
  rank: number;
  name: string;
  own: boolean;
  points: number;
  figures: string[];
}

export interface Settings {
  theme: string;
  language: string;
  languages: Record<string, string>;
  zone: string;
  pending_zone: null | { zone: string; at: number };
  challengeable: boolean;
  show_grid: boolean;
  reminder: number | null;
}

export interface Alphabet extends Typing {
  name: string;
  labels: Record<string, string>;
}

export interface SolverChoices {
  language: string;
  languages: Record<string, Alphabet>;
  lengths: number[];
  max_rows: number;
}

export interface Solution {
  headline: string;
  notes: string[];
  cost: string | null;
  guesses: (Code & { word: string; prospects: string[] })[];
  /** What the figures beside the guesses mean. */
  key: string | null;
  likeliest: { words: string[]; count: number };
  others: { words: string[]; count: number };
  /** The commonest letters at each place, among the likeliest words. */
  letters: { label: string; count: number }[][];
}

export interface Question {
  lead: string;
  games: string[];
  costs: string[];
  checksum: number;
}
