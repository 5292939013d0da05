/** What lies under the cards of a replay. Each part returns its element, and how to update it. */
import { button, h, setEnabled, setText } from "../shared/dom";
import { iconButton, setIcon } from "../shared/icons";
import { isMarked, type Player } from "./player";
import type { ReplayStep } from "./recording";

export type Part = [element: HTMLElement, update: () => void];

export function timeline(player: Player): Part {
  const back = iconButton("back", "Back (←)", () => player.stepBy(-1));
  const play = iconButton("play", "Play (P)", () => player.togglePlaying());
  const forward = iconButton("forward", "Forward (→)", () => player.stepBy(1));
  const slider = h("input", { type: "range", min: 0, "aria-label": "Timeline" });
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  const marks = h("div", { class: "sw-replay-marks" });
  const mark = (step: ReplayStep) => {
    const title = `${step.note ? "Note" : "Fork"} at step ${step.depth}`;
    const attributes = { title, "aria-label": title, tabindex: -1 };
    const element = button(step.note ? "•" : "╵", () => player.goTo(step), attributes);
    element.style.left = `${(100 * step.depth) / Math.max(player.line.length - 1, 1)}%`;
    return element;
  };
  let marked: ReplayStep[] | undefined;
  const update = () => {
    const { step, line, playing } = player;
    setEnabled(back, !!step.parent);
    setEnabled(forward, !!step.next);
    setEnabled(play, line.length > 1);
    setIcon(play, playing ? "pause" : "play", playing ? "Pause (P)" : "Play (P)");
    slider.max = `${line.length - 1}`;
    slider.value = `${step.depth}`;
    if (marked !== line) marks.replaceChildren(...line.filter(isMarked).map(mark));
    marked = line;
  };
  const track = h("div", { class: "sw-replay-track" }, slider, marks);
  return [h("div", { class: "sw-bar" }, back, play, forward, track), update];
}

/** The lines that leave this position, and its note. */
export function study(player: Player): Part {
  const lines = h("div", { class: "sw-replay-lines", role: "group", "aria-label": "Lines" });
  const note = h("p", { class: "sw-replay-note", role: "status" });
  const element = h("div", { class: "sw-replay-study" }, lines, note);
  const update = () => {
    const { children, next } = player.step;
    const choices = children.map((child) =>
      button(child.moves || "the deal", () => player.goTo(child), {
        "aria-pressed": `${child === next}`,
      }),
    );
    lines.hidden = choices.length < 2;
    lines.replaceChildren("Lines from here:", ...choices);
    setText(note, player.step.note);
    element.scrollTop = 0;
  };
  return [element, update];
}

export function useKeys(player: Player): void {
  const actions: Record<string, () => void> = {
    ArrowLeft: () => player.stepBy(-1),
    ArrowRight: () => player.stepBy(1),
    Home: () => player.seek(0),
    End: () => player.seek(Infinity),
    "[": () => player.skip(-1),
    "]": () => player.skip(1),
    p: () => player.togglePlaying(),
    P: () => player.togglePlaying(),
  };
  addEventListener("keydown", (event) => {
    const action = actions[event.key];
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!action || (isShortcut && !"[]".includes(event.key))) return;
    event.preventDefault();
    action();
  });
}
