import assert from "node:assert/strict";
import { layOut, textWidth } from "../src/tree/layout";
import { Moment } from "../src/tree/moment";
import type { Drawing, Trace } from "../src/tree/protocol";
import { at, property, type Random } from "./random";

/** Only the columns that the layout reads. */
function drawingOf(random: Random): Drawing {
  const parent = random.list(1, 80, (id) => (id ? random.between(0, id - 1) : -1));
  const edge = parent.map(() => random.pick(["draw", "7H:t3-t10", "12 draws, 7H:w-t10"]));
  return { parent, edge, grid: [] as string[], trace: null } as Drawing;
}

property(
  "every node lies right of its parent with room for its label, within the bounds",
  (random) => {
    const drawing = drawingOf(random);
    const { nodes, byId, level, top, bottom, right } = layOut(drawing, new Set());
    assert.deepEqual(
      nodes.map(({ parent }) => parent?.id ?? -1),
      drawing.parent,
    );
    for (const node of nodes) {
      assert.equal(byId.get(node.id), node);
      const length = node.x - (node.parent?.x ?? 0);
      assert.ok(length < level + 1e-6);
      assert.ok(node.parent ? length > textWidth(at(drawing.edge, node.id)) : node.x === 0);
      assert.ok(node.parent?.children.includes(node) ?? node.y === 0);
    }
    const ys = nodes.map(({ y }) => y);
    assert.ok(top === Math.min(...ys) && bottom === Math.max(...ys));
    assert.equal(right, Math.max(...nodes.map(({ x }) => x)));
  },
);

property("nodes of a level keep their order a row apart, so no edges cross", (random) => {
  const { nodes, row } = layOut(drawingOf(random), new Set());
  for (let level = nodes.slice(0, 1); level.length; level = level.flatMap((n) => n.children)) {
    level.forEach(({ y, children }, i) => {
      assert.ok(y - (level[i - 1]?.y ?? -Infinity) > row - 1e-6);
      assert.ok(children.every((child, k) => child.id > (children[k - 1]?.id ?? -1)));
      assert.ok((children[0]?.y ?? y) < y + 1e-6 && y < (children.at(-1)?.y ?? y) + 1e-6);
    });
  }
});

property("a longer move gets a longer edge", (random) => {
  const drawing = drawingOf(random);
  const longer = { ...drawing, edge: drawing.edge.map((edge) => `${edge} and then some`) };
  assert.ok(layOut(longer, new Set()).level > layOut(drawing, new Set()).level);
});

property("collapsing a node hides what is below it, and nothing else", (random) => {
  const drawing = drawingOf(random);
  const ids = [...drawing.parent.keys()];
  const collapsed = new Set(random.list(1, 3, () => random.pick(ids)));
  const shows = (id: number): boolean =>
    id === 0 || (!collapsed.has(at(drawing.parent, id)) && shows(at(drawing.parent, id)));
  assert.deepEqual(
    layOut(drawing, collapsed).nodes.map(({ id }) => id),
    ids.filter(shows),
  );
});

property("at a step of a search, only the nodes made by then are placed", (random) => {
  const drawing = drawingOf(random);
  const born = [...drawing.parent.keys()];
  const steps = born.map((id) => [id, id, 0, null, "", "", -1, ""]);
  const unused = { role: [], principal: [], order: [], score: [] } as Partial<Trace>;
  const trace = { ...unused, steps, born, allSteps: born.length, goal: -1 } as Trace;
  const step = random.pick(born);
  const { nodes } = layOut({ ...drawing, trace }, new Set(), new Moment(drawing, trace, step));
  assert.deepEqual(
    nodes.map(({ id }) => id),
    born.slice(0, step + 1),
  );
});
