/** What travels between the explorer's page and Python; _widgets/tree/wire.py is the other half. */
import type { State } from "../shared/channel";

export type Kind = "plain" | "win" | "dead" | "repeat" | "chance" | "hidden";

export type Role = "max" | "min" | "chance" | "";

/** `score` is the node's, as it stood just after the step. */
export type Step = [
  number: number,
  node: number,
  frontier: number,
  reward: number | null,
  score: string,
];

/** Arrays other than `steps` and `order` are by node, and count time in step numbers. */
export interface Trace {
  steps: Step[];
  allSteps: number;
  allNodes: number;
  goal: number;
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
  folded: number[];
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
  trace: Trace | null;
}

export interface Selection extends State {
  selected: number;
  /** The index in `Trace.steps` that a page last showed, for a reloaded one to return to. */
  step: number;
  board: string;
  boardText: string;
}

export type NodeOp = "select" | "expand" | "back" | "forward";

export type Request =
  { op: NodeOp; tree: number; node: number; step: number } | { op: "peek"; on: boolean };
