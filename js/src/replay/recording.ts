/** A game's tree, as _game/web_page.py writes it. */
import { type Cards, words } from "../table/protocol";

/** One part of the frame before keeps so many characters, and gets a new end. */
type Edit = [part: number, kept: number, end: string];

export interface Recording {
  title: string;
  rules: Cards["rules"];
  /** Numbered from the root, parents first and older lines first. */
  steps: [parent: number, moves: string, edits: Edit[]][];
  notes: Record<number, string>;
  /** The steps that Forward goes to, where that is not the oldest line. */
  lastPlayed: number[];
  at: number;
}

export interface Step {
  parent?: Step;
  children: Step[];
  next?: Step;
  depth: number;
  moves: string;
  note: string;
  /** The pass, the foundations, the stock, the waste, then each pile. */
  frame: string[];
}

export function stepsOf(recording: Recording): Step[] {
  const steps: Step[] = [];
  const lastPlayed = new Set(recording.lastPlayed);
  recording.steps.forEach(([from, moves, edits], number) => {
    const parent = steps[from];
    const frame = [...(parent?.frame ?? [])];
    for (const [part, kept, end] of edits) frame[part] = (frame[part] ?? "").slice(0, kept) + end;
    const [depth, note] = [parent ? parent.depth + 1 : 0, recording.notes[number] ?? ""];
    const step: Step = { parent, children: [], depth, moves, note, frame };
    parent?.children.push(step);
    if (parent && (!parent.next || lastPlayed.has(number))) parent.next = step;
    steps.push(step);
  });
  return steps;
}

/** Make the line through this step the one that is followed, and return all of it. */
export function lineThrough(step: Step): Step[] {
  let root = step;
  for (; root.parent; root = root.parent) root.parent.next = root;
  const line = [];
  for (let on: Step | undefined = root; on; on = on.next) line.push(on);
  return line;
}

export function cardsAt({ frame, depth }: Step, rules: Cards["rules"]): Cards {
  const [turn, homes, stock, waste = "", ...tableau] = frame;
  const [pass = 1, draw = 1, canRedeal] = words(turn).map(Number);
  return {
    rules,
    game: 1,
    step: depth,
    tableau,
    waste,
    stock: words(stock).reverse().join(" "),
    foundations: words(homes).map((home) => [home.charAt(0), Number(home.slice(1))]),
    pass,
    draw,
    canRedeal: canRedeal === 1,
  };
}
