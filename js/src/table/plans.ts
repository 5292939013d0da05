/** Where the piles start: with the stock and the foundations above the tableau, or at its sides. */
import { clamp } from "../shared/dom";
import type { Scene } from "./scene";
import {
  CARD_HEIGHT,
  type CardSize,
  cardSize,
  FOOT,
  INDEX_HEIGHT,
  LABEL,
  marginFor,
  PITCH,
  type Point,
  type Rect,
  TOP,
} from "./sizes";

export interface Room {
  width: number;
  height: number;
  /** Whether any pass draws several cards. */
  fans: boolean;
  /** Whether there is a pass label to leave room for. */
  labelled: boolean;
  decks: number;
  /** Kept free at the bottom. */
  reserved: number;
  /** Whether the stock and the foundations change sides. */
  mirrored?: boolean;
}

export interface Plan {
  card: CardSize;
  atSides: boolean;
  stock: Point;
  waste: Point;
  /** From one card of the waste's fan to the next. */
  fanStep: Point;
  /** With several decks they are tiles, which show only the top card's index. */
  foundations: Rect[];
  cells: Point[];
  tableau: Point[];
}

// In card widths.
const WIDEST_PITCH = 1.3;
const SIDE_GAP = 0.2;
const CELLS_GAP = 0.2;
const TILE_AT_SIDES = 0.8;
/** In index widths. */
export const FAN_STEP = 0.58;
/** A tile's height, as a share of its width. */
const [FLATTEST_TILE, TALLEST_TILE] = [0.55, 0.72];

const PASS_LABEL = 28;
const TILE_GAP = 2;
const SUIT_GAP = 6;

const widthFor = (columns: number, width: number): number =>
  (width - 2 * marginFor(width)) / ((columns - 1) * PITCH + 1);

/** The left edge of a column, when `count` of them are centred in a felt made for `columns`. */
function columnPlacer(width: number, cardWidth: number, columns: number) {
  const free = width - 2 * marginFor(width) - cardWidth;
  const span = Math.min(free, (columns - 1) * WIDEST_PITCH * cardWidth);
  return (i: number, count = columns): number => {
    const pitch = Math.min(span / Math.max(count - 1, 1), 1.45 * cardWidth);
    return Math.round((width - cardWidth) / 2 + (i - (count - 1) / 2) * pitch);
  };
}

/** Each suit's tiles fill the height of a card, in as many columns as that takes. */
function planAbove(scene: Scene, { width, height, decks, fans }: Room): Plan {
  const across = Math.ceil(decks / 2);
  const homeColumns = (scene.foundations.length / decks) * across;
  const firstCell = scene.stock ? (fans ? 3.3 : 3) : 0;
  const topRow = firstCell + scene.cells.length + (scene.cells.length && CELLS_GAP) + homeColumns;
  const columns = Math.max(scene.tableau.length, topRow);
  const card = cardSize(Math.min(widthFor(columns, width), height / 6.9));
  const x = columnPlacer(width, card.width, columns);
  const firstHome = columns - homeColumns;
  const tileWidth = Math.floor(card.width * (across > 1 ? 0.96 : 1));
  const tileHeight = decks > 1 ? Math.floor((card.height - TILE_GAP) / 2) : card.height;
  const foundations = scene.foundations.map((_, i) => {
    const [suit, copy] = [Math.floor(i / decks), i % decks];
    const right = x(firstHome + (suit + 1) * across - 1) + card.width;
    return {
      x: right + TILE_GAP - (across - (copy % across)) * (tileWidth + TILE_GAP),
      y: TOP + Math.floor(copy / across) * (tileHeight + TILE_GAP),
      width: tileWidth,
      height: tileHeight,
    };
  });
  const forFan = x(scene.cells.length ? firstCell : firstHome) - x(1) - PITCH * card.width;
  const y = TOP + card.height + LABEL + 3;
  return {
    card,
    atSides: false,
    stock: { x: x(0), y: TOP },
    waste: { x: x(1), y: TOP },
    fanStep: { x: Math.floor(Math.min(FAN_STEP * card.index, forFan / 2)), y: 0 },
    foundations,
    cells: scene.cells.map((_, i) => ({ x: x(firstCell + i), y: TOP })),
    tableau: scene.tableau.map((_, i) => ({ x: x(i, scene.tableau.length), y })),
  };
}

/** Two abreast, suit under suit, from the top right corner. They shrink to fit `room`. */
function tilesAtSide(scene: Scene, decks: number, right: number, widest: number, room: number) {
  const [suits, rows] = [scene.foundations.length / decks, Math.ceil(decks / 2)];
  const tallest = (room - (suits - 1) * SUIT_GAP) / (suits * rows) - TILE_GAP;
  const height = Math.floor(clamp(tallest, 4, TALLEST_TILE * widest));
  const width = Math.floor(Math.min(widest, height / FLATTEST_TILE));
  return scene.foundations.map((_, i) => {
    const [suit, copy] = [Math.floor(i / decks), i % decks];
    return {
      x: right + TILE_GAP - (2 - (copy % 2)) * (width + TILE_GAP),
      y: TOP + (suit * rows + Math.floor(copy / 2)) * (height + TILE_GAP) + suit * SUIT_GAP,
      width,
      height,
    };
  });
}

/** On the left the stock over the waste, or cells two abreast; the foundations on the right. */
function planAtSides(scene: Scene, { width, height, reserved, labelled, fans, decks }: Room): Plan {
  const left = scene.stock ? 1 : Math.min(scene.cells.length, 2);
  const firstHome = left + scene.tableau.length + 2 * SIDE_GAP;
  const columns = firstHome + 2 * (decks > 1 ? TILE_AT_SIDES : 1);
  const labels = (labelled ? PASS_LABEL : 0) + LABEL + 3;
  const room = height - reserved - FOOT - TOP;
  // Above a tall sheet, the cards shrink so that the waste stays whole.
  const forWaste = (room - labels - 2) / (2 * CARD_HEIGHT + (fans ? 2 * INDEX_HEIGHT : 0));
  const cellRows = Math.ceil(scene.cells.length / 2);
  const forCells = (room / cellRows - SUIT_GAP) / CARD_HEIGHT;
  const card = cardSize(Math.min(widthFor(columns, width), height / 5.6, forWaste, forCells));
  const x = columnPlacer(width, card.width, columns);
  const waste = { x: x(0), y: TOP + card.height + labels };
  const forFan = TOP + room - waste.y - card.height;
  const right = x(columns - 1) + card.width;
  return {
    card,
    atSides: true,
    stock: { x: x(0), y: TOP },
    waste,
    fanStep: { x: 0, y: Math.floor(Math.min(INDEX_HEIGHT * card.index, forFan / 2)) },
    foundations:
      decks > 1
        ? tilesAtSide(scene, decks, right, TILE_AT_SIDES * card.width, room)
        : scene.foundations.map((_, i) => ({
            x: x(firstHome + (i % 2)),
            y: TOP + Math.floor(i / 2) * (card.height + SUIT_GAP),
            width: card.width,
            height: card.height,
          })),
    cells: scene.cells.map((_, i) => ({
      x: x(i % 2),
      y: TOP + Math.floor(i / 2) * (card.height + SUIT_GAP),
    })),
    tableau: scene.tableau.map((_, i) => ({ x: x(left + SIDE_GAP + i), y: TOP })),
  };
}

/** The piles keep their order, and the fan still opens to the right, where it shows each index. */
function mirror(plan: Plan, { width, fans }: Room): Plan {
  const flip = (at: Point, span = plan.card.width) => ({ x: width - at.x - span, y: at.y });
  return {
    ...plan,
    stock: flip(plan.stock),
    waste: flip(plan.waste, plan.card.width + (fans ? 2 * plan.fanStep.x : 0)),
    foundations: plan.foundations.map((slot) => ({ ...slot, ...flip(slot, slot.width) })),
    cells: plan.cells.map((slot) => flip(slot)),
    tableau: plan.tableau.map((slot) => flip(slot)).reverse(),
  };
}

export function planFor(scene: Scene, room: Room): Plan {
  const [above, sides] = [planAbove(scene, room), planAtSides(scene, { ...room, reserved: 0 })];
  // In a wide felt, the tableau's length is worth slightly smaller cards.
  const isWide = room.width > 1.7 * room.height && sides.card.width > 0.75 * above.card.width;
  const atSides = isWide && !(scene.stock && scene.cells.length);
  const unmirrored = atSides ? planAtSides(scene, room) : above;
  const plan = room.mirrored ? mirror(unmirrored, room) : unmirrored;
  // A new deal flies in from the stock, so one that isn't there lies above the felt.
  const away = { x: room.width / 2, y: -2 * plan.card.height };
  return scene.stock ? plan : { ...plan, stock: away };
}
