/** What travels between the page and Python; _widgets/table/wire.py is the other half. */
import type { State } from "../shared/channel";

/** A card in the notation, such as "7H", or HIDDEN. */
export type Face = string;
export const HIDDEN = "?";

/** By card, those that move with it when they lie on it; null where the page needn't show that. */
export type Carries = Record<Face, string> | null;

/** The rules that a player can change. */
export interface Choices {
  draws: number[];
  unlimited: boolean;
  fromFoundation: boolean;
  cells: number;
}

export interface Rules {
  title: string;
  /** Empty for custom rules. */
  variant: string;
  text: string[];
  decks: number;
  ranks: number;
  cards: number;
  /** By card, the cards that can be put on it. */
  takes: Record<Face, string>;
  wholeSuits: boolean;
  carries: Carries;
  /** Whether any pass draws several cards. */
  fans: boolean;
  passes: number | null;
  /** Cards per draw, by pass. */
  draws: number[];
  fromFoundation: boolean;
  cells: number;
  filledCells: number;
  /** What the variant of this name has, if there is one. */
  original: Choices | null;
}

export type Option =
  "four_colour" | "left_handed" | "mark_related" | "show_verdict" | "winnable_only";
export type Choice = "felt" | "back" | "animation";

/** A pile and an index in it; in "f", the number of a foundation; in "c", of a cell as sent. */
export type Place = [pile: string, at: number];

export interface Line {
  node: number;
  /** Its first step, shortened. */
  moves: string;
  /** The card moves and draws to its end as last played, and the cards home there. */
  length: number;
  draws: number;
  home: number;
  /** Whether redo follows it. */
  current: boolean;
  /** Whether it is the first at each fork on the way, so that "promote" has nothing to do. */
  main: boolean;
  /** What deleting it removes. */
  steps: number;
  notes: number;
}

export interface NoteEntry {
  node: number;
  /** Card moves so far. */
  move: number;
  /** Shortened. */
  text: string;
  onLine: boolean;
}

/** The lines that leave this position and all the game's notes, paged together. */
export interface Lines {
  page: number;
  pages: number;
  here: Line[];
  notes: NoteEntry[];
  /** The note here; if it had to be cut, it is not editable. */
  note: string;
  editable: boolean;
}

export interface GameEntry {
  id: string;
  title: string;
  deal: string;
  /** Card moves. */
  moves: number;
  home: number;
  cards: number;
  /** It stays true when a won game is rewound or restarted. */
  won: boolean;
  current: boolean;
  /** False for a game that only cells have moved, which lasts as long as this table. */
  kept: boolean;
  /** In Unix seconds; null for a game that is not kept. */
  playedAt: number | null;
}

export interface Games {
  page: number;
  pages: number;
  entries: GameEntry[];
}

export interface Statistics {
  title: string;
  played: number;
  won: number;
  /** From 0 to 1. */
  winRate: number;
  withHints: number;
  streak: number;
  bestStreak: number;
  /** These two are of wins without hints. */
  bestTime: number | null;
  fewestMoves: number | null;
  /** These two are in seconds, over all the games played. */
  meanTime: number;
  totalTime: number;
}

/** How the player has done under this game's rules, with this win counted. */
export interface Standing extends Statistics {
  /** Whether this win set the best time, or the fewest moves, and beat an earlier one. */
  isFastest: boolean;
  isShortest: boolean;
}

export interface OverTime {
  title: string;
  /** The mean chance thrown away is null where no game was reviewed. */
  points: [date: string, played: number, won: number, thrownAway: number | null][];
  /** From a Monday to today. */
  days: [day: number, dealWon: boolean, puzzlesSolved: number][];
  streak: number;
}

export interface Puzzle {
  task: string;
  /** The count, in words. */
  moves: string;
  status: "playing" | "checking" | "solved" | "missed" | "shown";
  text: string;
  hasSolution: boolean;
  hasNext: boolean;
}

export interface RankedStep {
  text: string;
  reason: string;
  /** The win chance after it, from 0 to 1, or null if it is undecided; then its interval. */
  chance: number | null;
  low: number;
  high: number;
  /** The length of the win found, where steps are ranked by that. */
  movesToWin: number | null;
  /** The same for steps that can't be told apart. */
  rank: number;
  arrow: [from: Place, to: Place];
}

export interface Analysis {
  samples: number;
  /** What a chance means or, with no steps, why there are none. */
  caveat: string;
  done: boolean;
  node: number;
  /** At most four, best first; none just after a move. */
  options: RankedStep[];
}

export interface Finding {
  kind: "mistake" | "luck" | "slow";
  /** Null while the timeline shows another line. */
  step: number | null;
  node: number;
  text: string;
  hasBetter: boolean;
  /** Whether the player is trying it again, or has been shown its answer. */
  current: boolean;
}

export interface Review {
  /** From 0 to 1. */
  progress: number;
  points: [step: number, chance: number][];
  findings: Finding[];
  summary: string;
  caveat: string;
  /** How much of the timeline is the line that was reviewed. */
  covers: "all" | "start" | "other";
  canGoBack: boolean;
}

export type Kind = "stock" | "waste" | "foundations" | "cells" | "tableau";

export interface SentPile {
  /** The name that scripts use. */
  name: string;
  kind: Kind;
  /** Unless it is the name. */
  label?: string;
  /**
   * Only the top card shows, or one of each row to deal, or a draw's worth, or every card; or each
   * has a slot of its own.
   */
  fan: "stack" | "rows" | "spread" | "column" | "apart";
  /** Faces, bottom first. An empty slot is "-", with its suit if it has one. */
  cards: string;
}

/** The `_variants` trait, which never changes. */
export type Families = [family: string, members: [name: string, title: string][]][];

export interface Board extends State {
  rules: Rules;
  /** Changes whenever another game is put on the table. */
  game: number;
  /** Digits; "ms" and digits for a deal that is only Microsoft's; empty for any other position. */
  deal: string;
  /** The other deal of that number, where Microsoft's FreeCell and ours differ. */
  namesake: string | null;
  piles: SentPile[];
  pass: number;
  draw: number;
  canRedeal: boolean;
  /** By "7H:t3", the piles that take that card, and the one that a click sends it to. */
  targets: Record<string, string>;
  best: Record<string, string>;
  autoplay: string;
  status: "playing" | "won" | "stuck";
  /** Whether no sequence of moves turns up a card, plays from the stock or brings more home. */
  deadEnd: boolean;
  /** Whether an earlier position was not a dead end. */
  canBackOut: boolean;
  /** Whose win it is: the player's, the player's with hints, or a bot's, a replay's or a cell's. */
  win: "own" | "helped" | "other" | null;
  moves: number;
  /** How many of the moves are draws or redeals. */
  draws: number;
  step: number;
  steps: number;
  /** The moves of the step that led here. */
  last: string;
  /**
   * A letter for each seen card of the waste, then the stock: d if drawing reaches it, p if that
   * spends a pass, x if nothing does. A capital marks a playable card.
   */
  seen: string;
  /** A digit for each of them: how many limited passes reaching it spends. No 0 ends it. */
  seenPasses: string;
  /** The whole table's height, if a cell has set it. */
  height: number | null;
  /** Why the advice that needs the solver is unavailable. */
  noSolver: string | null;
  canFinish: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether another game was on the table before this one. */
  hasEarlier: boolean;
  /** A handle for where the game stands. */
  node: number;
  /** The steps of the timeline where lines fork, and those with a note; at most 200 of each. */
  forks: number[];
  noted: number[];
  /** The start of the note here. */
  note: string;
  /** Whether the game has a fork or a note anywhere. */
  isStudy: boolean;
  /** Without one, nothing is kept, and the lists cover this table only. */
  hasLibrary: boolean;
  /** A game that a fresh table offers to continue. */
  unfinished: GameEntry | null;
  /** These two are null until a request asks for a page, and again after it asks for page -1. */
  lines: Lines | null;
  /** This and the statistics are read in the background, so they follow the acknowledgement. */
  games: Games | null;
  statistics: Statistics[] | null;
  overTime: OverTime | null;
  /** While it is there, the board is the puzzle's, and the player's game waits. */
  puzzle: Puzzle | null;
  /** At the player's win, once it has been read. */
  standing: Standing | null;
  playing: boolean;
  speed: number;
  highlights: Place[];
  arrows: [from: Place, to: Place][];
  seconds: number;
  clockRunsFor: number;
  options: Record<Option, boolean> & Record<Choice, string> & { difficulty: string | null };
  /** What the solver is busy with, if anything. */
  thinking: string;
  /** The label of a button that acts on its advice. */
  offer: string | null;
  badge: "winnable" | "by hand" | "lost" | "unknown" | "checking" | null;
  /** These two are null until they are switched on. Another game ends a review. */
  analysis: Analysis | null;
  review: Review | null;
  /** The answer to "record", "copyGame" or a refused "load", until it is no longer wanted. */
  record: { text: string; error: string } | null;
  /** The answer to "webPage", until it is no longer wanted or the game changes. */
  webPage: string | null;
  saveError: string | null;
  /** Why the library can't be used, until "dismiss". */
  libraryError: string | null;
}

/** As much of a board as it takes to draw its cards. */
export type Cards = Pick<Board, "game" | "step" | "piles" | "pass" | "draw" | "canRedeal"> & {
  rules: Pick<Rules, "decks" | "ranks" | "fans" | "passes" | "wholeSuits" | "carries">;
};

export type Request =
  | { op: "move"; move: string }
  | { op: "send"; card: Face; from: string }
  | { op: "covered"; card: Face }
  | { op: "deal"; deal: string }
  | { op: "variant"; name: string }
  | { op: "autoplay"; mode: string }
  | { op: "drawTo"; card: Face; index: number; spendPass: boolean }
  | { op: "seek" | "tick"; step: number }
  | { op: "step"; by: number }
  | { op: "goto" | "promote" | "remove" | "better" | "tryAgain"; node: number }
  | { op: "note"; node: number; text: string }
  | { op: "lines" | "games"; page: number }
  | { op: "open" | "copyGame" | "deleteGame"; game: string }
  | { op: "daily" | "puzzles"; date: string }
  | { op: "visible" | "analyse" | "review"; on: boolean }
  | { op: "choose"; node: number; text: string }
  | ({ op: "rules" } & Choices)
  | { op: "speed"; speed: number }
  | { op: "record" | "webPage"; wanted: boolean }
  | { op: "statistics"; wanted: boolean; zone: number }
  | { op: "load"; text: string }
  | { op: "option"; name: Option; on: boolean }
  | { op: "set"; name: Choice; value: string }
  | { op: "undo" | "redo"; held?: boolean }
  | { op: "deals"; kind: string }
  | { op: "hint" | "fairHint" | "watch" | "showWin" | "accept" | "backToMyLine" }
  | { op: "previous" | "finish" | "play" | "pause" | "dismiss" | "backOut" | "resetStatistics" }
  | { op: "stock" | "new" | "restart" | "solution" | "leavePuzzle" };

export function words(text: string | undefined): string[] {
  return text ? text.split(" ") : [];
}

/** As Python last sent them, without the page's guesses. */
export function cardsIn({ piles }: Cards, name: string): Face[] {
  return words(piles.find((pile) => pile.name === name)?.cards);
}
