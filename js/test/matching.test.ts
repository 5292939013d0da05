import assert from "node:assert/strict";
import { test } from "node:test";
import { matchCards } from "../src/table/matching";
import { type Face, HIDDEN } from "../src/table/protocol";
import { at, property, type Random } from "./random";

const FACES = [..."A23456789TJQK"].flatMap((rank) => [..."CSHD"].map((suit) => rank + suit));
const cardsOf = (piles: Face[][]) => piles.map((faces) => faces.map((face) => ({ face })));
const noNewCard = (): never => assert.fail("a card was made though an old one was free");

function assertSameCards(actual: object[][], expected: object[][]): void {
  const numbers = (piles: object[][]) => piles.map((p) => p.map((c) => expected.flat().indexOf(c)));
  assert.deepEqual(numbers(actual), numbers(expected));
}

/** Few faces, so that there are many twins. */
function piles(random: Random): Face[][] {
  return random.list(6, 6, () => random.list(0, 6, () => random.pick(["AS", "7H", "KD", HIDDEN])));
}

property("between any two boards, each place gets a card of its own, old if possible", (random) => {
  const [before, after] = [cardsOf(piles(random)), piles(random)];
  let made = 0;
  const matched = matchCards(before, after, () => ({ face: `new ${made++}` }));
  assert.deepEqual(
    matched.map((pile) => pile.length),
    after.map((pile) => pile.length),
  );
  assert.equal(new Set(matched.flat()).size, after.flat().length);
  assert.equal(made, Math.max(after.flat().length - before.flat().length, 0));
});

property("when a run moves, its cards move, and their twins stay", (random) => {
  const before = cardsOf(piles(random).map((pile) => pile.filter((face) => face !== HIDDEN)));
  const expected = before.map((pile) => [...pile]);
  const [from, to] = [random.pick(expected), random.pick(expected)];
  const run = from.splice(random.between(0, from.length));
  run.forEach((card, i) => {
    card.face = at(["KD", "QD", "JD", "TD", "9D", "7H"], i);
  });
  to.push(...run);
  const faces = expected.map((pile) => pile.map(({ face }) => face));
  assertSameCards(matchCards(before, faces, noNewCard), expected);
});

property("after a jump over many moves, a face that still shows keeps its card", (random) => {
  const dealt = () => {
    const board: Face[][] = [[], [], [], [], []];
    const deck = [...FACES];
    while (deck.length) random.pick(board).push(...deck.splice(random.between(0, deck.length), 1));
    return board;
  };
  const [before, after] = [cardsOf(dealt()), dealt()];
  assert.deepEqual(matchCards(before, after, noNewCard), cardsOf(after));
});

test("a card that turns over, either way, is the one that lay there", () => {
  const before = cardsOf([[HIDDEN, HIDDEN, "7H"], ["8H"], ["2C", "3C"]]);
  const [first, second, third] = [at(before, 0), at(before, 1), at(before, 2)];
  const matched = matchCards(
    before,
    [
      [HIDDEN, "KD"],
      ["8H", "7H"],
      [HIDDEN, "3C"],
    ],
    noNewCard,
  );
  assertSameCards(matched, [first.slice(0, 2), [...second, at(first, 2)], third]);
});

test("a draw takes the stock's top cards, the top one first", () => {
  const before = cardsOf([[HIDDEN, HIDDEN, HIDDEN], []]);
  const stock = at(before, 0);
  const matched = matchCards(before, [[HIDDEN], ["4S", "9D"]], noNewCard);
  assertSameCards(matched, [[at(stock, 0)], [at(stock, 2), at(stock, 1)]]);
});
