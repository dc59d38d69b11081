// What the server sends. bot/web/views.py writes a Board.

export interface Session {
  player: null | { name: string; guest: boolean; theme: string; zone: string | null };
  server: null | { name?: string };
  open: boolean;
  locale: string;
  game?: number | null;
}

/** What each screen's `open` is given. */
export interface Context {
  readonly session: Session;
  readonly board: Board | null;
  showBoard(board: Board): void;
  /** Show a match in whatever phase it is. */
  showMatch(id: number): Promise<void>;
  showWelcome(notice?: string): void;
  reloadSession(): Promise<void>;
}

/** The Activity's part in the page. Outside Discord, it has only an empty token. */
export interface Host {
  token: string;
  /** Open Discord's dialog for sending this text. */
  share?(text: string): Promise<void>;
  follow?(link: HTMLAnchorElement): void;
  /** There is a game or match for this player to open. */
  launched?(): void;
  signedOut?(): void;
}

export interface Key {
  key: string;
  label: string;
  /** A peg's colour. */
  name?: string;
}

export interface GridRow {
  guess: string;
  /** This is null if the rules tell only a count. */
  marks: string | null;
  count: null | { pips: string; text: string };
  spoken: string;
}

export interface Grid {
  rows: GridRow[];
  solved: boolean;
  /** The letter that is known for each place, or "". */
  greens: string[];
  /** Each played letter's best mark, or "?" if the rules hide it. */
  keys: Record<string, string>;
}

export interface Outcome {
  headline: string;
  answers: {
    word: string;
    pegs: string | null;
    spoken: string;
    link: string | null;
    meaning: string | null;
  }[];
  answer_label: string;
  lines: string[];
  points: number;
  streak: null | { current: number; best: number };
  next_daily_at: number | null;
  badges: { emoji: string; name: string; reason: string; earners: string[] }[];
}

export interface Typing {
  /** For each run of letters, the characters that type it. */
  folds: Record<string, string>;
  /** What to say when another letter is typed. */
  wrong_letter: string;
}

export interface Board extends Typing {
  id: number;
  mode: string;
  status: string;
  open: boolean;
  stage: number;
  assisted: boolean;
  daily: number | null;
  challenge: number | null;
  /** The id of its assignment. */
  homework: number | null;
  /** The match of which this game is a round. */
  match: null | { id: number; round: number };
  allows_guests: boolean;
  /** Whether hints and a review are offered. */
  has_solver: boolean;
  in_game_channel: boolean;
  title: string;
  facts: string[];
  progress: string;
  clue: string | null;
  notes: string[];
  rules: {
    name: string;
    title: string;
    about: string;
    length: number;
    limit: number;
    hard: boolean;
    language: string;
    boards: number;
    positional: boolean;
    uses_words: boolean;
  };
  rows: { guess: string; marks: string; author: string | null }[];
  grids: Grid[];
  given: string;
  /** What stands before each place of a phrase, such as a space or a hyphen. */
  separators: Record<string, string>;
  keyboard: Key[][];
  outcome: Outcome | null;
}

export interface OtherPlayer {
  name: string;
  marks: string[];
  done: boolean;
}
