/** One view of a tree: what is shown, what is selected, and the step that a trace is at. */
import type { Channel } from "../shared/channel";
import { clamp, svg } from "../shared/dom";
import { Camera } from "./camera";
import { DARK, LIGHT, type Palette } from "./glyphs";
import { gridRoom, type Layout, layOut, type Placed } from "./layout";
import { Moment } from "./moment";
import { bounds, type Picture, paint } from "./paint";
import type { Drawing, NodeOp, Request, Selection } from "./protocol";

export type TreeChannel = Channel<Selection, Request>;

/** A flat figure that is wider than this gets the side panel's room too. */
const WIDE = 900;

export class Explorer implements Picture {
  readonly canvas = svg("svg", { class: "sw-canvas", "aria-hidden": "true" });
  readonly camera: Camera;
  readonly collapsed = new Set<number>();
  layout: Layout;
  moment?: Moment;
  selected: number;
  isAsking = false;
  private readonly scene = svg("g");
  private readonly renderers: (() => void)[] = [];
  private unsent?: NodeOp;
  private sentAt = 0;
  private leastGapMs = 0;
  private frame?: number;
  private isFitted = false;

  constructor(
    readonly root: HTMLElement,
    readonly channel: TreeChannel,
    public drawing: Drawing,
    readonly signal: AbortSignal,
  ) {
    this.canvas.append(this.scene);
    this.camera = new Camera(
      this.canvas,
      () => root.matches(":focus-within"),
      () => this.redraw(),
    );
    this.selected = channel.state.selected;
    this.moment = this.momentShowing(channel.state);
    this.layout = layOut(drawing, this.collapsed, this.moment);
    channel.subscribe(() => this.hear(), signal);
  }

  get palette(): Palette {
    return this.root.dataset.theme === "dark" ? DARK : LIGHT;
  }

  get selection(): Placed | undefined {
    return this.layout.byId.get(this.selected);
  }

  onRender(renderer: () => void): void {
    this.renderers.push(renderer);
  }

  redraw(): void {
    this.frame ??= requestAnimationFrame(() => {
      const { width = 0, height = 0 } = this.drawing.figure ?? {};
      this.root.toggleAttribute("data-wide", width > Math.max(WIDE, 2 * height));
      if (!this.isFitted && this.canvas.clientWidth) {
        this.isFitted = true;
        this.camera.largest = "full" in this.root.dataset ? 1.8 : 1.2;
        if (this.layout.isTopDown) this.fit();
        else this.camera.fitReadably(bounds(this.layout));
        this.revealSelection();
      }
      this.frame = undefined;
      this.camera.treeWidth = this.layout.right;
      this.scene.setAttribute("transform", this.camera.matrix);
      this.scene.replaceChildren(...paint(this, this.camera.view, this.palette));
      for (const renderer of this.renderers) renderer();
    });
  }

  fit(): void {
    this.camera.fit(bounds(this.layout), this.layout.isTopDown);
  }

  /** Frame the tree again, unless the user has chosen what to see. */
  refit(): void {
    this.isFitted &&= this.camera.isSteered;
    this.redraw();
  }

  setDrawing(drawing: Drawing): void {
    if (drawing.tree !== this.drawing.tree) {
      this.collapsed.clear();
      this.isFitted = false;
    }
    const wasPlaced = this.selection;
    if (drawing.figure || this.drawing.figure) this.isFitted = false;
    this.drawing = drawing;
    this.layOutAgain();
    if (!wasPlaced) this.revealSelection();
  }

  select(id: number | undefined, op: NodeOp = "select"): void {
    if (id === undefined) return;
    this.selected = id;
    this.unsent = op;
    this.revealSelection();
    // Expansions all count; of a run of selections, only the latest does.
    if (op === "expand") this.send();
    else this.sendIfDue();
  }

  /** Python draws a board for each selection that it hears of, so a fast trace skips some. */
  setLeastGap(milliseconds: number): void {
    this.leastGapMs = milliseconds;
    this.sendIfDue();
  }

  /** A step along a linked game, which may span several nodes: Python says where it lands. */
  walk(op: "back" | "forward"): void {
    this.send();
    this.unsent = op;
    this.send();
  }

  /** Expand the selected node; or, if it is expanded already, hide or show what is below it. */
  toggle(): void {
    const { selected, collapsed } = this;
    if (this.drawing.open[selected] && !this.moment) {
      this.select(selected, "expand");
    } else {
      if (!collapsed.delete(selected) && this.selection?.children.length) collapsed.add(selected);
      this.layOutAgain();
    }
  }

  nodeAt(event: MouseEvent): Placed | undefined {
    const [x, y] = this.camera.pointOf(event);
    if (this.layout.isTopDown) {
      // A node's label, above it, counts as part of it.
      const [above = 0, below = 0] = this.drawing.figure?.reach ?? [];
      const level = this.layout.nodes.filter(
        (node) => y > node.y - above - 26 && y < node.y + below + 9,
      );
      const away = (node: Placed) => Math.abs(node.x - x);
      return level.filter((node) => away(node) < 36).sort((a, b) => away(a) - away(b))[0];
    }
    const grid = gridRoom(this.drawing);
    const reach = Math.max(13, 6 / this.camera.view.scale);
    // A node's label, to its left, counts as part of it.
    const near = this.layout.nodes.filter(
      (node) =>
        Math.abs(node.y - y) <= reach &&
        x <= node.x + reach + grid &&
        x >= (node.parent ? node.parent.x + 35 + grid : this.layout.left),
    );
    return near.sort((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y))[0];
  }

  goToStep(index: number): void {
    const { trace } = this.drawing;
    if (!trace) return;
    this.moment = new Moment(this.drawing, trace, clamp(index, 0, trace.steps.length - 1));
    const id =
      this.moment.isLast && trace.goal >= 0 && !trace.ending ? trace.goal : this.moment.current;
    this.uncover(id);
    this.layOutAgain();
    this.refit();
    this.select(id);
  }

  /** The step that Python last heard of or, if its selection is made later, the step that makes it. */
  private momentShowing({ step, selected }: Selection): Moment | undefined {
    const { trace } = this.drawing;
    if (!trace) return undefined;
    const last = Math.max(0, trace.steps.length - 1);
    const made = trace.steps.findIndex(([clock]) => clock >= (trace.born[selected] ?? 0));
    return new Moment(this.drawing, trace, clamp(step, made < 0 ? last : made, last));
  }

  private uncover(node: number): void {
    const { parent } = this.drawing;
    for (let id = parent[node] ?? -1; id >= 0; id = parent[id] ?? -1) this.collapsed.delete(id);
  }

  private sendIfDue(): void {
    if (this.channel.settled && performance.now() - this.sentAt >= this.leastGapMs) this.send();
  }

  private send(): void {
    const op = this.unsent;
    if (!op) return;
    this.sentAt = performance.now();
    this.unsent = undefined;
    const step = this.moment?.index ?? 0;
    this.channel.send({ op, tree: this.drawing.tree, node: this.selected, step });
  }

  private hear(): void {
    const { settled, state, isSaved } = this.channel;
    if (isSaved) return;
    if (this.unsent) this.sendIfDue();
    else if (settled && state.selected !== this.selected) {
      this.selected = state.selected;
      this.moment = this.momentShowing(state);
      this.uncover(this.selected);
      this.layOutAgain();
      this.revealSelection();
    }
    this.redraw();
  }

  private revealSelection(): void {
    const node = this.selection;
    if (node && this.isFitted && this.layout.isTopDown) {
      const { x, y } = node;
      const around = { left: x - 90, right: x + 90, top: y - 60, bottom: y + 110 };
      if (this.camera.isSteered) this.camera.reveal(around);
    } else if (node && this.isFitted) {
      // The children if there is room; above all, the node and its label.
      for (const nodes of [[node, ...node.children], [node]]) {
        const ys = nodes.map(({ y }) => y);
        this.camera.reveal({
          left: node.parent ? node.parent.x - 20 : this.layout.left,
          right: (nodes.at(-1) ?? node).x + 60,
          top: Math.min(...ys) - 26,
          bottom: Math.max(...ys) + 26,
        });
      }
    }
    this.redraw();
  }

  /** The selected node stays where it is on screen. */
  private layOutAgain(): void {
    const before = this.selection;
    this.layout = layOut(this.drawing, this.collapsed, this.moment);
    const after = this.selection;
    if (before && after && !this.layout.isTopDown)
      this.camera.panBy(before.x - after.x, before.y - after.y);
    this.redraw();
  }
}
