/** Clicking, tapping and dragging cards. */
import { SLIP } from "../shared/dom";
import { SPREAD_AFTER_MS } from "./find";
import { dropZones, spotAt } from "./layout";
import type { Spot } from "./scene";
import { overlap, type Point } from "./sizes";
import type { Sprite } from "./sprite";
import type { Pick, Table } from "./table";

const DRAG_THRESHOLD = 5;
const DOUBLE_TAP_MS = 300;

interface Press {
  pointer: number;
  spot: Spot;
  pick?: Pick;
  start: Point;
  time: number;
  /** The furthest that it has been from its start. */
  travel: number;
  /** Set once the press has become a drag. */
  carried?: { sprite: Sprite; from: Point }[];
}

/** A legal pile that the card touches wins over an illegal one that it covers more of. */
function dropTarget(table: Table, pick: Pick, card: Point, pointer: Point): string | undefined {
  const { layout } = table.felt;
  if (!layout) return undefined;
  const rect = { ...layout.card, ...card };
  const area = rect.width * rect.height;
  const legal = table.targets(pick);
  const scores = [...dropZones(table.scene, layout)].map(([name, zone]) => {
    const share = overlap(rect, zone) / area + overlap({ ...pointer, width: 1, height: 1 }, zone);
    const putBack = name === pick.from && share > 1.6;
    return { name, score: share + (putBack ? 4 : legal.includes(name) && share > 0.12 ? 2 : 0) };
  });
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score > 0 && best.name !== pick.from ? best.name : undefined;
}

export function usePointer(table: Table): void {
  const { felt } = table;
  let press: Press | undefined;
  let clicked: Press | undefined;
  let lastTap: Press | undefined;
  let isFinger = false;

  const send = (pick: Pick | undefined): void => {
    if (pick && pick.from !== "f") table.sendToBest(pick);
  };

  // Browsers withhold a tap's click just after a drag. A finger has no hover, so holding it on a
  // card is looking, not playing.
  const tap = (current: Press, time: number): void => {
    const double = lastTap?.spot.pile === current.spot.pile && time - lastTap.time < DOUBLE_TAP_MS;
    lastTap = current;
    if (!double && time - current.time < SPREAD_AFTER_MS) send(current.pick);
  };

  const pickUp = (current: Press): void => {
    const sprites = felt.sprites[current.spot.pile]?.slice(current.spot.index) ?? [];
    current.carried = sprites.map((sprite) => ({ sprite, from: sprite.shownAt() }));
    for (const sprite of sprites) {
      sprite.held = true;
      sprite.element.classList.add("sw-held");
    }
    table.picked = current.pick;
    table.render();
  };

  const release = (): void => {
    for (const { sprite } of press?.carried ?? []) {
      sprite.held = false;
      sprite.element.classList.remove("sw-held");
    }
    if (press?.carried) table.picked = undefined;
    press = undefined;
  };

  const cancel = (): void => {
    if (!press) return;
    release();
    table.render();
  };

  felt.element.addEventListener("pointerdown", (event) => {
    clicked = undefined;
    isFinger = event.pointerType === "touch";
    const spot = felt.spotOf(event);
    if (!spot || event.button !== 0 || press) return;
    if (table.board.playing) table.channel.send({ op: "pause" });
    const pick = table.pickAt(spot);
    press = {
      pointer: event.pointerId,
      spot,
      pick,
      start: felt.pointOf(event),
      time: event.timeStamp,
      travel: 0,
    };
    felt.element.setPointerCapture(event.pointerId);
  });

  felt.element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { x, y } = felt.pointOf(event);
    const [dx, dy] = [x - press.start.x, y - press.start.y];
    press.travel = Math.max(press.travel, Math.hypot(dx, dy));
    if (press.pick && !press.carried && press.travel > DRAG_THRESHOLD) pickUp(press);
    for (const { sprite, from } of press?.carried ?? []) {
      sprite.carry({ x: from.x + dx, y: from.y + dy });
    }
  });

  felt.element.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { pick, carried, spot } = press;
    const lead = carried?.[0]?.sprite;
    const released = press;
    release();
    const isClick = released.travel <= SLIP;
    if (isClick && event.pointerType === "touch") tap(released, event.timeStamp);
    else if (isClick) clicked = released;
    const isOnItsPile = isClick || felt.spotOf(event)?.pile === spot.pile;
    if (isOnItsPile && table.scene.piles[spot.pile] === table.scene.stock) table.turnStock();
    if (!pick || !lead) return;
    const to = !isClick && dropTarget(table, pick, lead.at, felt.pointOf(event));
    if (to === "c" && felt.layout) table.aimAt(pick, spotAt(felt.layout, felt.pointOf(event)));
    if (to) table.moveTo(pick, to);
    else table.render();
  });

  // With Shift, or on a sheet, the menu opens as usual.
  felt.element.addEventListener("contextmenu", (event) => {
    if (event.shiftKey || (event.target as Element).closest(".sw-sheet")) return;
    event.preventDefault();
    event.stopPropagation();
    // A held finger asks for a menu too. Ctrl and a press is a Mac's right click.
    if (isFinger || (press && !event.ctrlKey)) return;
    cancel();
    const spot = felt.spotOf(event);
    const pick = spot && table.pickAt(spot);
    if (pick && pick.from !== "f") table.moveTo(pick, "f");
  });
  felt.element.addEventListener("pointercancel", cancel);
  felt.element.addEventListener("lostpointercapture", ({ target }) => {
    if (target === felt.element) cancel();
  });

  // Only a click event knows that it is the second of a pair, which would send the card beneath.
  felt.element.addEventListener("click", ({ detail }) => {
    if (detail <= 1) send(clicked?.pick);
    clicked = undefined;
  });

  // A cell may move the very card that is in hand, and Escape puts it back.
  table.onRender(() => {
    if (!press?.pick) return;
    const lead = press.carried?.[0]?.sprite;
    const lying = felt.sprites[press.spot.pile]?.[press.spot.index];
    const dropped = lead && (lead !== lying || !table.picked);
    if (dropped || table.pickAt(press.spot)?.card !== press.pick.card) cancel();
  });
}

/** The second click of a pair would ask again for what the first has done, or hit what follows. */
export function ignoreDoubleClicks(root: HTMLElement): void {
  const ignore = (event: MouseEvent) => {
    const button = (event.target as Element).closest("button:not(.sw-bar *, [data-repeats])");
    if (button && event.detail > 1) event.stopPropagation();
  };
  root.addEventListener("click", ignore, { capture: true });
}
