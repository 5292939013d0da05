import { button, svg } from "./dom";

const PATHS = {
  undo: "M7 3 3 7l4 4M3 7h8a4.5 4.5 0 0 1 0 9H7",
  redo: "m12 3 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  menu: "M3.5 5h12m-12 4.5h12m-12 4.5h12",
  expand: "M3.5 7.5v-4h4m4 0h4v4m0 4v4h-4m-4 0h-4v-4",
  shrink: "M7.5 3.5v4h-4m12 0h-4v-4m0 12v-4h4m-12 0h4v4",
  close: "m5 5 9 9m0-9-9 9",
  bin: "M4 5.5h11m-7.5 0v-2h4v2m-6 0 .5 10h7l.5-10",
  promote: "M4.5 3.5h10m-5 12V7m-4 4 4-4 4 4",
  copy: "M7 7h8.5v8.5H7zM4.5 12h-1V3.5H12v1",
  play: "M6 4v11l9-5.5z",
  pause: "M6.5 4.5v10m6-10v10",
  back: "M5 5v9m9-9-6 4.5 6 4.5",
  forward: "M14 5v9M5 5l6 4.5L5 14",
};
export type Icon = keyof typeof PATHS;

export function setIcon(element: HTMLElement, icon: Icon, label: string): void {
  if (element.title === label) return;
  element.title = label;
  element.setAttribute("aria-label", label);
  element.replaceChildren(
    svg("svg", { viewBox: "0 0 19 19", "aria-hidden": "true" }, svg("path", { d: PATHS[icon] })),
  );
}

export function iconButton(icon: Icon, label: string, onClick: () => void): HTMLButtonElement {
  const element = button("", onClick, { class: "sw-icon" });
  setIcon(element, icon, label);
  return element;
}
