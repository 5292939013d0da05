/** What a class can be asked about the next step of a trace. */
import type { Drawing, Trace } from "./protocol";

export type Question = { text: string; reason: string } & (
  | { kind: "node"; answer: number; alsoRight: Map<number, string> }
  | { kind: "value"; answer: string }
  | { kind: "pruned"; answer: boolean }
);

/** Reads "3", "-0.5", "2/3" and "∞". */
export function parseValue(text: string): number {
  const plain = text.replace("−", "-").replace(/∞|inf(inity)?/i, "Infinity");
  const [above = "", below = "1", ...more] = plain.split("/");
  return above.trim() && !more.length ? Number(above) / Number(below) : Number.NaN;
}

export function isSameValue(guess: string, answer: string): boolean {
  const [a, b] = [parseValue(guess), parseValue(answer)];
  return a === b || Math.abs(a - b) < 0.0051;
}

function nameOf({ name, edge }: Drawing, id: number): string {
  return name[id] || (edge[id] ? `the node after ${edge[id]}` : "the root");
}

/** Those that a priority queue could as well give next, each with what to say of it. */
function rivalsOf(drawing: Drawing, trace: Trace, index: number, next: number) {
  const { key, queued, left } = trace;
  const [best, takenAt] = [key[next] ?? Number.NaN, left[next] ?? 0];
  const done = new Set(trace.steps.slice(0, index + 1).map((step) => step[1]));
  const [name, rivals] = [nameOf(drawing, next), new Map<number, string>()];
  key.forEach((its, id) => {
    const wasWaiting = (queued[id] ?? 0) < takenAt && takenAt <= (left[id] ?? 0);
    if (its === null || !(its <= best) || !wasWaiting || done.has(id) || id === next) return;
    const tie = `It ties with ${name}, which this search takes first.`;
    const stale = `But there is a cheaper way to it by now, so the search goes on to ${name}.`;
    rivals.set(id, its < best ? stale : tie);
  });
  return rivals;
}

/** About the step after `index`. `isOnShow` says which nodes can be pointed at now. */
export function questionsAbout(
  drawing: Drawing,
  index: number,
  isOnShow: (id: number) => boolean,
): Question[] {
  const { trace, parent, edge } = drawing;
  const step = trace?.steps[index + 1];
  if (!trace || !step) return [];
  const [clock, node, , , score, value, , note] = step;
  const name = nameOf(drawing, node);
  const hasFractions = trace.steps.some((one) => /[./]/.test(one[5]));
  const precision = hasFractions ? " Give two decimal places, or a fraction." : "";
  const children = parent.flatMap((above, id) => (above === node ? id : []));
  if (value && children.length) {
    const role = (trace.role[node] ?? "").toUpperCase().replace("CHANCE", "chance");
    const text = `What is the value so far of the selected ${role} node?${precision}`;
    const asked: Question[] = [{ kind: "value", answer: value, text, reason: note }];
    const rest = children.filter(
      (id) => (trace.born[id] ?? 0) > clock || trace.pruned[id] === clock,
    );
    if (score.includes("α") && rest.length) {
      const answer = rest.some((id) => trace.pruned[id] === clock);
      const reason = `${score}, so α ${answer ? "≥" : "<"} β.`;
      asked.push({ kind: "pruned", answer, text: "Are its other children pruned?", reason });
    }
    return asked;
  }
  if (isOnShow(node)) {
    const text = "Which node is next? Click it.";
    const alsoRight = rivalsOf(drawing, trace, index, node);
    const isANumber = value && !drawing.name[node] && edge[node]?.startsWith("branch ");
    const reason = `It is ${isANumber ? `the leaf ${value}` : name}.`;
    return [{ kind: "node", answer: node, alsoRight, text, reason }];
  }
  if (!value) return [];
  return [{ kind: "value", answer: value, text: `What is ${name} worth?${precision}`, reason: "" }];
}
