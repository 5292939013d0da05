/** The Rules panel: the rules in words, and the controls that change them. */
import { button, h, setEnabled, setText } from "../shared/dom";
import { Panel } from "./panel";
import type { Choices } from "./protocol";
import type { Table } from "./table";

const USUAL_DRAWS = ["1", "2", "3"];
const MOST_PASSES = 10;
const MOST_CELLS = 8;
const UNLIMITED = "unlimited";

/** "3" if every pass draws three, or else such as "3, 2, 1". */
function drawName({ draws }: Choices): string {
  return new Set(draws).size > 1 ? draws.join(", ") : `${draws[0] ?? 1}`;
}

function passesName({ draws, unlimited }: Choices): string {
  return unlimited ? UNLIMITED : `${draws.length}`;
}

function areSame(a: Choices, b: Choices): boolean {
  const text = (c: Choices) => `${[c.draws, c.unlimited, c.fromFoundation, c.cells]}`;
  return text(a) === text(b);
}

const upTo = (length: number) => Array.from({ length }, (_, i) => `${i + 1}`);

function fill(select: HTMLSelectElement, names: string[], chosen: string): void {
  select.replaceChildren(...[...new Set([...names, chosen])].map((name) => h("option", {}, name)));
  select.value = chosen;
}

export class RulesPanel {
  readonly opener = button("Rules", () => this.toggle());
  private readonly panel: Panel;
  private readonly form: HTMLElement;
  private readonly text = h("div");
  private readonly draw = h("select", { "aria-label": "Cards in a draw" });
  private readonly passes = h("select", { "aria-label": "Passes" });
  private readonly cells = h("select", { "aria-label": "Cells" });
  private readonly fromFoundation = h("input", { type: "checkbox" });
  private readonly apply = button("Start this deal again", () => this.send(this.chosen));
  private readonly restore = button("Use the standard rules", () =>
    this.send(this.table.board.rules.original),
  );
  private readonly remark = h("p", { class: "sw-caption" });
  private shown = "";
  /** Cards per draw, by pass, for as many passes as may be chosen. The last goes on. */
  private sizes: number[] = [];

  constructor(private readonly table: Table) {
    this.panel = new Panel(table, "Rules");
    this.panel.element.classList.add("sw-rules");
    this.form = h(
      "div",
      { role: "group", "aria-label": "Change the rules" },
      h("label", {}, "Draw", this.draw),
      h("label", {}, "Passes", this.passes),
      h("label", {}, "Cells", this.cells),
      h("label", {}, this.fromFoundation, "Cards may leave a foundation"),
      h("div", {}, this.apply, this.restore),
      this.remark,
    );
    this.panel.body.append(this.text, this.form);
    this.form.addEventListener("change", ({ target }) => {
      if (target === this.draw) {
        this.sizes = this.draw.value.split(",").map(Number);
        // A draw that varies says how many passes there are.
        if (this.sizes.length > 1) this.passes.value = `${this.sizes.length}`;
      }
      this.show(this.chosen);
    });
    table.onRender(() => this.update());
  }

  private get current(): Choices {
    const { draws, passes, fromFoundation, cells } = this.table.board.rules;
    return { draws, unlimited: passes === null, fromFoundation, cells };
  }

  private get chosen(): Choices {
    const { sizes } = this;
    const unlimited = this.passes.value === UNLIMITED;
    const length = unlimited ? 1 : Number(this.passes.value);
    const draws = Array.from({ length }, (_, pass) => sizes[pass] ?? sizes.at(-1) ?? 1);
    return {
      draws,
      unlimited,
      fromFoundation: this.fromFoundation.checked,
      cells: Number(this.cells.value),
    };
  }

  private toggle(): void {
    this.shown = "";
    this.panel.toggle(this.opener);
    this.update();
  }

  private update(): void {
    if (!this.panel.isOpen) return;
    const { rules } = this.table.board;
    const content = JSON.stringify(rules);
    if (content === this.shown) return;
    this.shown = content;
    this.panel.setTitle(`Rules of ${rules.title}`);
    this.text.replaceChildren(...rules.text.map((paragraph) => h("p", {}, paragraph)));
    this.restore.hidden = !rules.original || areSame(rules.original, this.current);
    const standard = rules.original?.draws ?? [];
    this.sizes = rules.draws.every((size, pass) => size === standard[pass])
      ? standard
      : rules.draws;
    this.show(this.current);
  }

  private show(choices: Choices): void {
    const { original, filledCells, wholeSuits } = this.table.board.rules;
    const known = [original ?? this.current, this.current];
    fill(this.draw, [...USUAL_DRAWS, ...known.map(drawName)], drawName(choices));
    fill(this.passes, [...upTo(MOST_PASSES), UNLIMITED], passesName(choices));
    fill(this.cells, upTo(MOST_CELLS).slice(Math.max(filledCells - 1, 0)), `${choices.cells}`);
    const { waste, cells } = this.table.scene;
    for (const select of [this.draw, this.passes, this.cells])
      select.parentElement?.toggleAttribute(
        "hidden",
        !(select === this.cells ? cells.length : waste),
      );
    this.fromFoundation.parentElement?.toggleAttribute("hidden", wholeSuits);
    this.form.hidden = wholeSuits && !waste && !cells.length;
    this.fromFoundation.checked = choices.fromFoundation;
    const isChanged = !areSame(choices, this.current);
    setEnabled(this.apply, isChanged);
    const isCut = this.sizes.some((size) => !choices.draws.includes(size));
    const leaving = `${isCut ? `The draw is now ${drawName(choices)}. ` : ""}Undo brings back the game that you leave.`;
    setText(this.remark, isChanged ? leaving : "Change a rule to play by it.");
  }

  private send(choices: Choices | null): void {
    if (!choices || areSame(choices, this.current)) return;
    this.panel.close();
    this.table.channel.send({ op: "rules", ...choices });
  }
}
