/** A game's tree, as _game/export.py writes it. */
import type { Cards } from "../table/protocol";

/** In one part of the frame before, the text replaces the characters from start to end. */
type Edit = [part: number, start: number, end: number, text: string];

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

export interface ReplayStep {
  parent?: ReplayStep;
  children: ReplayStep[];
  next?: ReplayStep;
  depth: number;
  moves: string;
  note: string;
  /** The JSON of its cards, as the table gets them, cut between the piles. */
  frame: string[];
}

export function stepsOf(recording: Recording): ReplayStep[] {
  const steps: ReplayStep[] = [];
  const lastPlayed = new Set(recording.lastPlayed);
  recording.steps.forEach(([from, moves, edits], number) => {
    const parent = steps[from];
    const frame = [...(parent?.frame ?? [])];
    for (const [part, start, end, text] of edits) {
      const old = frame[part] ?? "";
      frame[part] = old.slice(0, start) + text + old.slice(end);
    }
    const [depth, note] = [parent ? parent.depth + 1 : 0, recording.notes[number] ?? ""];
    const step: ReplayStep = { parent, children: [], depth, moves, note, frame };
    parent?.children.push(step);
    if (parent && (!parent.next || lastPlayed.has(number))) parent.next = step;
    steps.push(step);
  });
  return steps;
}

/** Make the line through this step the one that is followed, and return all of it. */
export function lineThrough(step: ReplayStep): ReplayStep[] {
  let root = step;
  for (; root.parent; root = root.parent) root.parent.next = root;
  const line = [];
  for (let on: ReplayStep | undefined = root; on; on = on.next) line.push(on);
  return line;
}

export function cardsAt({ frame, depth }: ReplayStep, rules: Cards["rules"]): Cards {
  return { ...JSON.parse(frame.join("},")), rules, game: 1, step: depth };
}
