/** What travels between the explorer's page and Python; search/_drawing/columns.py is the other half. */
import type { State } from "../shared/channel";

export type Kind = "plain" | "win" | "dead" | "repeat" | "chance" | "hidden" | "end";

export type Role = "max" | "min" | "chance" | "end" | "";

/** `score` and `value` are the node's, just after the step. `source` is the child that gave it. */
export type TraceStep = [
  number: number,
  node: number,
  frontier: number,
  reward: number | null,
  score: string,
  value: string,
  source: number,
  note: string,
];

/** Arrays other than `steps` and `order` are by node, and count time in step numbers. */
export interface Trace {
  steps: TraceStep[];
  allSteps: number;
  allNodes: number;
  goal: number;
  /** Below the root: the way to the goal, or the best play for both sides. */
  principal: number[];
  /** Which move the search chose, in words. */
  ending: string;
  born: number[];
  queued: number[];
  left: number[];
  scored: number[];
  score: string[];
  role: Role[];
  /** When the node was cut off, or -1. */
  pruned: number[];
  /** Every node that is ever on the frontier. Of those waiting, the first here is taken next. */
  order: number[];
  /** Otherwise the search's rule is unknown, and `order` is how it went on to take them. */
  byPriority: boolean;
  /** What a priority queue orders each node by, before it breaks ties; or empty. */
  key: (number | null)[];
  /** Whether a figure shows every node from the first step. */
  isGiven: boolean;
  /** Whether all of a node's children show as soon as it is entered. */
  isRecursion: boolean;
  folded: number[];
}

/** A small tree, which Python has drawn top down. */
export interface Figure {
  width: number;
  height: number;
  /** How far a node's own shapes go, up and down from its place. */
  reach: [above: number, below: number];
  places: [x: number, y: number][];
  /** Each shows from one index of `Trace.steps` to another. */
  parts: [node: number, first: number, last: number, svg: string][];
}

/** A state, as it shows itself. */
export interface Board {
  kind: "svg" | "html" | "text";
  source: string;
  text: string;
}

/** Columns by node. A parent comes before its children; -1 is no node. */
export interface Drawing {
  /** Changes when the tree is replaced, and node numbers with it. */
  tree: number;
  parent: number[];
  edge: string[];
  kind: Kind[];
  sameAs: number[];
  /** 1 where the node has not been expanded, though its played children may be there. */
  open: number[];
  /** Whether the tree follows a table. */
  linked: boolean;
  /** Whether it stops, in a node of the kind "hidden", at moves that turn up a hidden card. */
  hiding: boolean;
  /** 1 on a line of the table's game, 2 on its current line. */
  played: number[];
  /** How many players it has, if it is not solitaire. */
  game: "solitaire" | "one" | "two";
  trace: Trace | null;
  figure: Figure | null;
  /** Of states that are names; or empty. */
  name: string[];
  /** Of states that are small boards, in lines of squares with tabs between; or empty. */
  grid: string[];
  /** Of the first nodes, in a page that has no kernel to ask. */
  boards?: Board[];
}

export interface Selection extends State {
  selected: number;
  /** The index in `Trace.steps` that a page last showed, for a reloaded one to return to. */
  step: number;
  board: Board;
}

export type NodeOp = "select" | "expand" | "back" | "forward";

export type Request =
  { op: NodeOp; tree: number; node: number; step: number } | { op: "peek"; on: boolean };
