/** The page that `Game.to_html` writes. */
import { h, setText } from "../shared/dom";
import { followTheme, watchSize } from "../shared/host";
import { CellSlots } from "../table/cells";
import { Felt } from "../table/felt";
import { sceneOf } from "../table/scene";
import { study, timeline, useKeys } from "./controls";
import { isMarked, Player } from "./player";
import { cardsAt, type Recording, stepsOf } from "./recording";

const recording: Recording = JSON.parse(document.getElementById("data")?.textContent ?? "");
const steps = stepsOf(recording);
const opening = steps[recording.at];
if (!opening) throw new Error("This page's game is damaged.");

const { signal } = new AbortController();
const player = new Player(opening, render);
const felt = new Felt();
const cellSlots = new CellSlots();
const place = h("span", { class: "sw-replay-place" });
const parts = [timeline(player), ...(steps.some(isMarked) ? [study(player)] : [])];
const root = h(
  "main",
  { class: "solitaire-table sw-table sw-root sw-replay" },
  h("div", { class: "sw-bar" }, h("h1", {}, recording.title), place),
  felt.element,
  ...parts.map(([element]) => element),
);

function render(): void {
  const { step, line } = player;
  const cards = cardsAt(step, recording.rules);
  const { passes } = cards.rules;
  const pass = passes && passes > 1 ? `Pass ${cards.pass} of ${passes}` : "";
  const count = `Step ${step.depth} of ${line.length - 1}`;
  setText(place, [step.moves, pass, count].filter(Boolean).join(" · "));
  for (const [, update] of parts) update();
  felt.measure();
  felt.draw(sceneOf(cards, [], cellSlots), cards);
}

document.title = recording.title;
document.body.append(root);
felt.stretches = true;
followTheme(root, signal);
watchSize(root, () => felt.measure() && render(), signal);
useKeys(player);
render();
