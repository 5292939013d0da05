/** What a class can be asked about the next step of a trace. */
import type { Drawing } from "./protocol";

export type Question = { text: string; reason: string } & (
  | { kind: "node"; answer: number }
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
  return a === b || Math.abs(a - b) < 0.011;
}

/** About the step after `index`. `isOnShow` says which nodes can be pointed at now. */
export function questionsAbout(
  { trace, parent, edge }: Drawing,
  index: number,
  isOnShow: (id: number) => boolean,
): Question[] {
  const step = trace?.steps[index + 1];
  if (!trace || !step) return [];
  const [clock, node, , , score, value, , note] = step;
  const name = edge[node] ? `the node after ${edge[node]}` : "the root";
  const children = parent.flatMap((above, id) => (above === node ? id : []));
  if (value && children.length) {
    const role = (trace.role[node] ?? "").toUpperCase().replace("CHANCE", "chance");
    const text = `What is the value so far of the selected ${role} node?`;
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
    return [{ kind: "node", answer: node, text, reason: `It is ${name}.` }];
  }
  if (!value) return [];
  return [{ kind: "value", answer: value, text: `What is ${name} worth?`, reason: "" }];
}
