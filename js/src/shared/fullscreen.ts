/** Giving a widget the whole screen or, where the host forbids that, the whole of its frame. */
import { setAttribute } from "./dom";
import { iconButton, setIcon } from "./icons";
import { isFramed, visibleHeight } from "./viewport";

/** Meanwhile the root has `data-full` and a height of its own, which its parts should share out. */
export class FullScreen {
  readonly button = iconButton("expand", "Full screen", () => this.toggle());
  private fillsFrame = false;

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    root.addEventListener("fullscreenchange", () => this.show());
    addEventListener("resize", () => this.fillsFrame && this.placeInFrame(), { signal });
    root.addEventListener("sw-leave", (event) => this.leave() && event.preventDefault());
    // Otherwise keys would go to a notebook that can't be seen.
    root.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !root.contains(relatedTarget as Node)) this.leave();
    });
  }

  get isOn(): boolean {
    return this.fillsFrame || this.root.matches(":fullscreen");
  }

  /** Returns whether there was anything to leave. */
  private leave(): boolean {
    if (!this.isOn) return false;
    if (this.fillsFrame) this.fillFrame(false);
    else void document.exitFullscreen();
    return true;
  }

  toggle(): void {
    const { root } = this;
    root.focus({ preventScroll: true });
    if (this.leave()) return;
    // The notebook keeps the widget's place, so that it is scrolled as before on the way back.
    this.holdPlace(root.offsetHeight);
    if (document.fullscreenEnabled) root.requestFullscreen().catch(() => this.fillFrame(true));
    else this.fillFrame(true);
  }

  private holdPlace(height: number | null): void {
    this.root.parentElement?.style.setProperty("min-height", height ? `${height}px` : null);
  }

  private fillFrame(on: boolean): void {
    const { root } = this;
    this.fillsFrame = on;
    // A popover is drawn above the host's panels, however they clip and stack their content.
    setAttribute(root, "popover", on ? "manual" : null);
    if (on) {
      root.showPopover?.();
      // A frame that grows with its content is thus made as tall as the window allows.
      if (isFramed())
        this.holdPlace(Math.max(root.parentElement?.offsetHeight ?? 0, visibleHeight(root)));
      this.placeInFrame();
    }
    this.show();
    if (on && isFramed()) root.parentElement?.scrollIntoView({ block: "nearest" });
    root.focus({ preventScroll: true });
  }

  /** Of a frame that is taller than the window, only the widget's own stretch is taken. */
  private placeInFrame(): void {
    const { style, parentElement } = this.root;
    const tall = isFramed() && innerHeight > outerHeight;
    const place = tall ? parentElement?.getBoundingClientRect() : undefined;
    // Sideways too: VS Code's gutter lies over the frame, and takes clicks and the focus.
    for (const side of ["top", "left", "width", "height"] as const)
      style.setProperty(`--sw-full-${side}`, place ? `${place[side]}px` : null);
  }

  private show(): void {
    const { root, isOn } = this;
    setAttribute(root, "data-full", isOn ? (this.fillsFrame ? "frame" : "screen") : null);
    setIcon(this.button, isOn ? "shrink" : "expand", isOn ? "Leave full screen" : "Full screen");
    if (!isOn) this.holdPlace(null);
  }
}
