/** Panning and zooming. */
import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { clamp, SLIP } from "../shared/dom";
import { SHAPES_FROM_SCALE, type Window } from "./paint";

const MARGIN = 20;
/** At this scale, labels have their full size. */
const READABLE = 1;

export class Camera {
  treeWidth = 0;
  /** How far a small tree is enlarged. */
  largest = 1.2;
  /** Whether the user has chosen a zoom, or panned at a readable one. */
  isSteered = false;
  private transform: ZoomTransform = zoomIdentity;
  private readonly behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.001, 4])
    .clickDistance(SLIP);

  constructor(
    private readonly canvas: SVGSVGElement,
    hasFocus: () => boolean,
    onMove: () => void,
  ) {
    // Until the tree is clicked, the wheel scrolls the notebook.
    this.behaviour
      .filter((event) => (event.type === "wheel" ? event.ctrlKey || hasFocus() : !event.button))
      .on("zoom", ({ transform, sourceEvent }) => {
        const { k } = transform;
        this.isSteered ||= !!sourceEvent && (k !== this.transform.k || k >= READABLE);
        this.transform = transform;
        onMove();
      });
    select(canvas).call(this.behaviour).on("dblclick.zoom", null);
  }

  /** Far out, where only edges show, a tall tree keeps its width instead of becoming a sliver. */
  private get across(): { x: number; k: number } {
    const { x, k } = this.transform;
    const filling = (this.canvas.clientWidth - 2 * MARGIN) / (this.treeWidth || 1);
    return k < Math.min(filling, SHAPES_FROM_SCALE) ? { x: MARGIN, k: filling } : { x, k };
  }

  get matrix(): string {
    const { across, transform } = this;
    return `matrix(${across.k} 0 0 ${transform.k} ${across.x} ${transform.y})`;
  }

  get view(): Window {
    const [left, top] = this.invert(0, 0);
    const [right, bottom] = this.invert(this.canvas.clientWidth, this.canvas.clientHeight);
    return { left, top, right, bottom, scale: this.transform.k };
  }

  pointOf({ clientX, clientY }: MouseEvent): [number, number] {
    const box = this.canvas.getBoundingClientRect();
    return this.invert(clientX - box.left, clientY - box.top);
  }

  private invert(x: number, y: number): [number, number] {
    const { across } = this;
    return [(x - across.x) / across.k, this.transform.invertY(y)];
  }

  private scaleFor({ left, top, right, bottom }: Window): number {
    return Math.min(
      this.canvas.clientWidth / (right - left),
      this.canvas.clientHeight / (bottom - top),
    );
  }

  zoomBy(factor: number): void {
    this.isSteered = true;
    this.behaviour.scaleBy(select(this.canvas), factor);
  }

  panBy(x: number, y: number): void {
    if (x || y) this.behaviour.translateBy(select(this.canvas), x, y);
  }

  fit(region: Window, isCentred = false): void {
    const { left, top, right, bottom } = region;
    const scale = clamp(this.scaleFor(region), 0.001, this.largest);
    const y = this.canvas.clientHeight / 2 - (scale * (top + bottom)) / 2;
    this.isSteered = false;
    const spare = isCentred ? this.canvas.clientWidth - scale * (right - left) : 0;
    this.moveTo(spare / 2 - left * scale, y, scale);
  }

  /** Show as much of a region as stays readable. Where it overflows, move as little as that takes. */
  fitReadably(region: Window): void {
    const { left, top, right, bottom } = region;
    const { clientWidth, clientHeight } = this.canvas;
    const scale = clamp(this.scaleFor(region), READABLE, this.largest);
    const [leftmost, highest] = [clientWidth - right * scale, clientHeight - bottom * scale];
    const x = Math.min(Math.max(this.transform.x, leftmost), -left * scale);
    const fitsDown = highest >= -top * scale;
    const y = fitsDown
      ? (highest - top * scale) / 2
      : clamp(this.transform.y, highest, -top * scale);
    this.moveTo(x, y, scale);
  }

  private moveTo(x: number, y: number, scale: number): void {
    this.behaviour.transform(select(this.canvas), zoomIdentity.translate(x, y).scale(scale));
  }

  /** Pan no further than it takes to bring a region into view, or its top left if it is too big. */
  reveal(region: Omit<Window, "scale">): void {
    const { left, top, right, bottom } = this.view;
    this.panBy(
      Math.max(left - region.left, Math.min(0, right - region.right)),
      Math.max(top - region.top, Math.min(0, bottom - region.bottom)),
    );
  }
}
