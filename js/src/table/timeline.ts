/** Scrubbing through a game, and the beat of a replay. */
import { h, setAttribute, setEnabled } from "../shared/dom";
import { iconButton, setIcon } from "../shared/icons";
import { timelineMarks } from "./forks";
import type { Table } from "./table";

const SPEEDS = [1, 2, 4, 8, 16, 64];
const TICKS_PER_SECOND = 8;

function keepTime(table: Table): void {
  const { channel } = table;
  let timer: number | undefined;
  let tickedAt = 0;
  const tick = () => {
    timer = undefined;
    tickedAt = performance.now();
    // A card in hand holds the replay still.
    if (table.board.playing && !table.picked) channel.send({ op: "tick", step: table.board.step });
  };
  table.onRender(() => {
    const { playing, speed } = table.board;
    if (!playing) tickedAt = performance.now();
    if (!playing || !channel.settled || timer !== undefined) return;
    const beat = (1000 * Math.ceil(speed / TICKS_PER_SECOND)) / speed;
    timer = setTimeout(tick, Math.max(tickedAt + beat - performance.now(), 0));
  });
  table.signal.addEventListener("abort", () => clearTimeout(timer));
}

function slider(table: Table): HTMLElement {
  const { channel } = table;
  const input = h("input", { type: "range", min: 0, "aria-label": "Timeline" });
  let wanted: number | undefined;
  // One request at a time, so that a fast drag doesn't queue up every step on the way.
  const seek = () => {
    if (wanted === undefined || !channel.settled) return;
    const step = wanted;
    wanted = undefined;
    channel.send({ op: "seek", step });
  };
  const want = (step: number) => {
    wanted = step;
    seek();
  };
  input.addEventListener("input", () => want(input.valueAsNumber));
  table.onRender(() => {
    seek();
    const { step, steps } = table.board;
    setAttribute(input, "max", `${steps}`);
    input.toggleAttribute("data-looking-back", step < steps);
    if (channel.settled && input.valueAsNumber !== step) input.value = `${step}`;
  });
  return h("span", { class: "sw-track" }, input, timelineMarks(table, input, want));
}

function speedPicker(table: Table): HTMLElement {
  const select = h("select", {
    "aria-label": "Replay speed",
    title: "Replay speed: moves a second",
  });
  select.addEventListener("change", () =>
    table.channel.send({ op: "speed", speed: +select.value }),
  );
  table.onRender(() => {
    const { speed } = table.board;
    if (select.value === `${speed}` || (select.length && !table.channel.settled)) return;
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    select.replaceChildren(...speeds.map((value) => h("option", { value }, `${value}/s`)));
    select.value = `${speed}`;
  });
  return select;
}

export function togglePlayback(table: Table): void {
  table.channel.send({ op: table.board.playing ? "pause" : "play" });
}

export function timeline(table: Table): HTMLElement {
  const stepBy = (by: number) => () => table.channel.send({ op: "step", by });
  const back = iconButton("back", "Step back", stepBy(-1));
  const forward = iconButton("forward", "Step forward", stepBy(1));
  const play = iconButton("play", "Replay", () => togglePlayback(table));
  table.onRender(() => {
    const { playing, step, steps } = table.board;
    setIcon(play, playing ? "pause" : "play", playing ? "Pause" : "Replay");
    table.root.classList.toggle("sw-replaying", playing);
    setEnabled(play, steps > 0 || playing);
    setEnabled(back, step > 0);
    setEnabled(forward, step < steps);
  });
  for (const element of [back, forward]) element.classList.add("sw-extra");
  keepTime(table);
  return h(
    "span",
    { class: "sw-timeline" },
    back,
    play,
    forward,
    slider(table),
    speedPicker(table),
  );
}
