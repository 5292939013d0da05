import assert from "node:assert/strict";
import { test } from "node:test";
import { dropZones, isTight, type Layout, layOut, spotAt, type Wishes } from "../src/table/layout";
import { HIDDEN } from "../src/table/protocol";
import { route } from "../src/table/routes";
import { isTableau, type Pile, type Scene, sceneWith } from "../src/table/scene";
import { around, feltHeight, overlap, type Point, type Rect } from "../src/table/sizes";
import { at, property, type Random } from "./random";

/** Any table that the rules allow, in a felt from a phone's width to a monitor's. */
function table(random: Random): { scene: Scene; room: Wishes; layout: Layout } {
  const cards = (least: number, most: number, face = "7H") => random.list(least, most, () => face);
  const decks = random.between(1, 8);
  const pile = (name: string, kind: Pile["kind"], fan: Pile["fan"], faces: string[]): Pile => ({
    name,
    kind,
    label: name,
    fan,
    faces,
  });
  const talon = [
    pile("stock", "stock", "stack", cards(0, 20, HIDDEN)),
    pile("w", "waste", "spread", cards(0, 6)),
  ];
  const foundations = [..."CSHD".slice(0, random.between(1, decks > 4 ? 2 : 4))].flatMap((suit) =>
    random.list(decks, decks, () => ({ ...pile("f", "foundations", "apart", cards(0, 3)), suit })),
  );
  const tableau = random.list(1, 16, (i) => {
    const up = cards(0, random.pick([2, 13, 27]));
    return pile(
      `t${i + 1}`,
      "tableau",
      "column",
      up.length ? [...cards(0, 15, HIDDEN), ...up] : [],
    );
  });
  const cells = random.list(0, random.pick([0, 8]), () => pile("c", "cells", "apart", cards(0, 1)));
  const hasStock = random.pick([false, !cells.length, true]);
  const scene = sceneWith([...(hasStock ? talon : []), ...foundations, ...cells, ...tableau]);
  const [width, fan] = [random.between(320, 2000), random.between(1, 10)];
  const height = feltHeight(width, random.between(200, 1200));
  const room = {
    width,
    height,
    fan,
    fans: fan > 1,
    labelled: fan > 1,
    decks,
    reserved: random.pick([0, 40]),
    mirrored: random.pick([false, true]),
  };
  return { scene, room, layout: layOut(scene, room) };
}

const box = (layout: Layout, pile: number, { x, y }: Point): Rect => ({
  ...at(layout.slots, pile),
  x,
  y,
});
const area = (rect: Rect) => rect.width * rect.height;
const columns = (scene: Scene) => scene.tableau.map((pile) => scene.piles.indexOf(pile));

function assertInOrderAndInReach(layout: Layout, pile: number, reserved: number): void {
  const cards = at(layout.cards, pile);
  cards.forEach(({ x, y, squeeze }, i) => {
    assert.equal(x, at(layout.slots, pile).x);
    assert.ok(y >= (cards[i - 1]?.y ?? 0), "a card lies no higher than the one that it covers");
    assert.ok(y + layout.card.width / 3 <= layout.height - reserved, "its index is on the felt");
    assert.ok(squeeze > 0 && squeeze <= 1);
  });
}

property("every pile has a slot inside the felt, and every card a place", (random) => {
  const { scene, room, layout } = table(random);
  const felt = { x: 0, y: 0, width: room.width, height: room.height - room.reserved };
  assert.equal(layout.slots.length, scene.piles.length);
  scene.piles.forEach((pile, number) => {
    const cards = at(layout.cards, number);
    assert.equal(cards.length, pile.faces.length);
    for (const corner of [at(layout.slots, number), ...(isTableau(pile) ? [] : cards)]) {
      assert.equal(overlap(box(layout, number, corner), felt), area(box(layout, number, corner)));
    }
  });
});

property("a tall sheet leaves the waste whole, and on the same side", (random) => {
  const { scene, room, layout } = table(random);
  const reserved = random.between(0, Math.floor(room.height * 0.45));
  const { atSides, cards, card } = layOut(scene, { ...room, reserved });
  assert.equal(atSides, layout.atSides);
  const waste = scene.waste ? at(cards, scene.piles.indexOf(scene.waste)) : [];
  for (const { y } of waste) assert.ok(y + card.height <= room.height - reserved);
});

property("a column runs down from its slot, and no card's index is off the felt", (random) => {
  const { scene, room, layout } = table(random);
  for (const pile of columns(scene)) {
    const slot = at(layout.slots, pile);
    assert.equal(at(layout.cards, pile)[0]?.y ?? slot.y, slot.y);
    assert.ok(pile === columns(scene)[0] || slot.x > at(layout.slots, pile - 1).x);
    assertInOrderAndInReach(layout, pile, room.reserved);
  }
});

property("an arrow joins its two cards, and crosses none", (random) => {
  const { scene, layout } = table(random);
  const spot = () => {
    const pile = random.between(0, scene.piles.length - 1);
    const top = at(layout.cards, pile).length - 1;
    return {
      pile,
      index: columns(scene).includes(pile) ? random.between(Math.min(top, 0), top) : top,
    };
  };
  const ends = [spot(), spot()] as const;
  const way = route(layout, ...ends);
  const inner = ({ x, y, width, height }: Rect, by: number) => ({
    x: x + by,
    y: y + by,
    width: width - 2 * by,
    height: height - 2 * by,
  });
  const dot = (point: Point) => ({ ...point, width: 0.1, height: 0.1 });
  ends.forEach(({ pile, index }, end) => {
    const card = box(layout, pile, at(layout.cards, pile)[index] ?? at(layout.slots, pile));
    assert.ok(overlap(inner(card, -1), dot(at(way, end && way.length - 1))));
  });
  const cards = layout.cards.flatMap((all, pile) => all.map((one) => box(layout, pile, one)));
  way.slice(1).forEach((point, i) => {
    const leg = around([dot(point), dot(at(way, i))]);
    for (const card of cards) assert.equal(overlap(inner(card, 2), leg), 0);
  });
});

property("no two piles touch", (random) => {
  const { scene, layout } = table(random);
  const boxes = layout.slots.map((slot, pile) =>
    [slot, ...at(layout.cards, pile)].map((corner) => box(layout, pile, corner)),
  );
  scene.piles.forEach((one, i) => {
    scene.piles.slice(0, i).forEach((other, j) => {
      const touch = at(boxes, i).some((a) => at(boxes, j).some((b) => overlap(a, b) > 0));
      assert.ok(!touch, `${one.name}, ${other.name}`);
    });
  });
});

property("a click on the corner of a card that shows finds that card", (random) => {
  const { scene, layout } = table(random);
  scene.piles.forEach((pile, number) => {
    const cards = at(layout.cards, number);
    if (!cards.length) {
      assert.deepEqual(spotAt(layout, at(layout.slots, number)), { pile: number, index: -1 });
    }
    cards.forEach((card, index) => {
      const next = cards[index + 1];
      const isCovered = next?.x === card.x && next.y === card.y;
      assert.ok(!(isCovered && isTableau(pile) && pile.faces[index] !== HIDDEN), "a face shows");
      assert.ok(isCovered || !card.buried);
      if (!isCovered) assert.deepEqual(spotAt(layout, card), { pile: number, index });
    });
  });
});

property("a click finds something exactly where something is drawn", (random) => {
  const { layout } = table(random);
  const drawn = [
    ...layout.slots,
    ...layout.cards.flatMap((cards, pile) => cards.map((corner) => box(layout, pile, corner))),
  ];
  for (let i = 0; i < 50; i++) {
    const [x, y] = [random.between(0, layout.width), random.between(0, layout.height)];
    const isOnOne = drawn.some((rect) => overlap(rect, { x, y, width: 1, height: 1 }));
    assert.equal(spotAt(layout, { x, y }) !== undefined, isOnOne);
  }
});

property("a pile opens around a card that stays put, and no other pile moves", (random) => {
  const { scene, room, layout } = table(random);
  const pile = random.pick(columns(scene));
  const before = at(layout.cards, pile);
  if (!before.length) return;
  const index = random.between(0, before.length - 1);
  const opened = layOut(scene, { ...room, spread: { pile, index } });
  const after = at(opened.cards, pile);
  assert.equal(at(after, index).y, at(before, index).y);
  assert.ok(at(after, index).squeeze >= at(before, index).squeeze);
  assertInOrderAndInReach(opened, pile, room.reserved);
  assert.deepEqual(opened.cards.with(pile, before), layout.cards);
});

property("a card dropped on a pile is in that pile's zone and in no other", (random) => {
  const { scene, layout } = table(random);
  const zones = dropZones(scene, layout);
  assert.deepEqual(
    [...zones.keys()],
    ["f", ...(scene.cells.length ? ["c"] : []), ...scene.tableau.map(({ name }) => name)],
  );
  scene.piles.forEach(({ name }, pile) => {
    const card = box(layout, pile, at(layout.cards, pile).at(-1) ?? at(layout.slots, pile));
    const onFelt = card.width * Math.min(card.height, layout.height - card.y);
    for (const [zoneName, zone] of zones) {
      assert.equal(overlap(card, zone), zoneName === name ? onFelt : 0, `${name} in ${zoneName}`);
    }
  });
});

property("with the height that it needs, strips are readable and top cards whole", (random) => {
  const { scene, room, layout } = table(random);
  if (layout.needed > room.height) return;
  const tight = layOut(scene, { ...room, reserved: room.height - layout.needed });
  if (tight.card.width > layout.card.width) return; // a sheet had made the cards smaller
  const roomy = tight.card.width >= 44;
  for (const pile of columns(scene)) {
    const cards = at(tight.cards, pile);
    cards.forEach(({ y }, i) => {
      const next = cards[i + 1];
      const least = at(scene.piles, pile).faces[i] === HIDDEN ? 5 : 16;
      assert.ok(next ? !roomy || next.y - y >= least : y + tight.card.height <= layout.needed);
    });
  }
});

property("an unfolded pile is on the felt, and a finger finds each of its faces", (random) => {
  const { scene, room } = table(random);
  const pile = random.pick(columns(scene));
  const layout = layOut(scene, { ...room, unfolded: pile });
  at(layout.cards, pile).forEach(({ x, y }, index) => {
    assert.ok(x >= 0 && x + layout.card.width <= room.width);
    assert.ok(y + layout.card.height <= room.height - room.reserved);
    if (at(scene.piles, pile).faces[index] === HIDDEN) return;
    assert.deepEqual(spotAt(layout, { x: x + layout.card.width / 2, y: y + 24 }), { pile, index });
  });
});

property("a stock that deals rows shows a back for each, clear of the other piles", (random) => {
  const { scene, room } = table(random);
  if (!scene.stock) return;
  const stock = { ...scene.stock, fan: "rows" as const };
  const others = scene.piles.filter(({ kind }) => kind !== "stock" && kind !== "waste");
  const layout = layOut(sceneWith([stock, ...others]), room);
  const backs = at(layout.cards, 0).filter(({ buried }) => !buried);
  assert.equal(backs.length, Math.ceil(stock.faces.length / scene.tableau.length));
  for (const slot of layout.slots.slice(1))
    for (const back of backs) assert.equal(overlap(box(layout, 0, back), slot), 0);
});

property("a pile is tight exactly if a finger could miss one of its faces", (random) => {
  const { scene, layout } = table(random);
  for (const pile of columns(scene)) {
    const [cards, { faces }] = [at(layout.cards, pile), at(scene.piles, pile)];
    const strips = cards
      .slice(1)
      .flatMap(({ y }, i) => (faces[i] === HIDDEN ? [] : y - at(cards, i).y));
    const least = Math.min(...strips);
    if (least < 23 || least > 24) assert.equal(isTight(layout, { pile, index: 0 }), least < 23);
  }
});

test("overlap is the area that two rectangles share", () => {
  const square = { x: 0, y: 0, width: 10, height: 10 };
  assert.equal(overlap(square, { ...square, x: 7, y: -8 }), 6);
  assert.equal(overlap(square, { ...square, x: 10 }), 0);
  assert.equal(overlap(square, { ...square, x: 20, y: 20 }), 0);
});
