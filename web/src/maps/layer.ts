/** The map under a plot's contours: its picture, its legend, and what lies under the pointer. */

import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { textOf } from "../kit/controls.ts";
import type { Figure, Scene } from "../kit/figure.ts";
import type { Plot, PlotContent } from "../race/plot.ts";
import type { Point } from "../race/types.ts";
import { Job } from "./job.ts";
import { backgroundOf, cellAt, imageOf, type Picture } from "./picture.ts";

/** The first maps the whole field; the others map one runner. */
const KINDS: Record<string, string> = {
  winner: "Who wins from here",
  steps: "Steps to arrive",
  minimum: "Which minimum",
};

export interface Subject {
  kind: string;
  /** The race's attributes. Those that change no outcome, such as its start, are ignored. */
  scene: Scene;
  runners: { optimiser: string; label: string }[];
  chosen: number;
}

const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;

export class MapLayer {
  private readonly job: Job<Picture>;
  private subject?: Subject;
  private shown?: { picture: Picture; image: HTMLCanvasElement; request: string };
  private drawing?: { of: unknown; isCurrent: boolean; draw: PlotContent["underlay"] };
  /** Where the pointer hovers and where it last went down, in the plot's pixels. */
  private pointer?: Point;
  private pressed?: Point;

  constructor(
    private readonly figure: Figure,
    private readonly plot: Plot,
  ) {
    const root = figure.host.shadowRoot as ShadowRoot;
    root.adoptedStyleSheets.push(styles.styleSheet as CSSStyleSheet);
    for (const type of ["pointerdown", "pointermove", "pointerout"])
      root.addEventListener(type, this);
    this.job = new Job<Picture>(
      figure,
      "maps.draw",
      () => this.request(),
      (picture, request) => {
        this.shown = { picture, image: imageOf(picture), request };
      },
    );
  }

  /** Call on each render, with nothing while the map is off. Gives the plot's underlay. */
  follow(subject?: Subject): PlotContent["underlay"] {
    this.subject = subject && { ...subject, kind: subject.kind.trim().toLowerCase() || "winner" };
    return subject && this.underlay();
  }

  /** The start that the cell last pressed stands for, so that the race there is the map's. */
  get pressedStart(): Point | undefined {
    return this.cellUnder(this.pressed)?.start;
  }

  handleEvent({ type, target, buttons, offsetX, offsetY }: PointerEvent): void {
    const at: Point | undefined = (target as Element).matches(".plot canvas")
      ? [offsetX, offsetY]
      : undefined;
    if (type === "pointerdown") this.pressed = at;
    const pointer = this.subject && type === "pointermove" && !buttons ? at : undefined;
    if (pointer !== this.pointer) this.figure.host.requestUpdate();
    this.pointer = pointer;
  }

  /** Goes in the stage, over the plot. */
  tip(): TemplateResult | typeof nothing {
    const { picture, pointer } = this;
    const { frame } = this.plot;
    const cell = this.cellUnder(pointer);
    if (!picture || !pointer || !frame || !cell) return nothing;
    const [left, top] = pointer;
    const step = picture.steps[cell.index];
    const side = left > frame.box.left + frame.box.width / 2 ? "calc(-100% - 1em)" : "1em";
    return html`<p class="tip" .style=${`left:${left}px;top:${top}px;translate:${side} -50%`}>
      ${picture.classes[picture.cells[cell.index]].label}${step < 0 ? nothing : html`<span class="muted"> · step ${step}</span>`}
    </p>`;
  }

  /** Goes under the plot, or beside it. `change` gets `map` or `chosen`, as the race's attributes have them. */
  legend(change: (patch: Scene) => void): TemplateResult | typeof nothing {
    if (!this.subject) return nothing;
    const { kind, runners, chosen } = this.subject;
    const { legend = [], note = "" } = this.shown?.picture ?? {};
    const menu = (label: string, key: string, options: string[][], value: string) =>
      html`<select aria-label=${label} @change=${(event: Event) => change({ [key]: textOf(event) })}>
        ${options.map(([id, name]) => html`<option value=${id} .selected=${live(id === value)}>${name}</option>`)}
      </select>`;
    const names = runners.map(({ label }, index) => [`${index + 1}`, label]);
    return html`<div class="map-key" role="group" aria-label="Map legend" aria-busy=${this.job.isBusy}>
      <div class="row">
        ${menu("Kind of map", "map", Object.entries(KINDS), kind)}
        ${kind === "winner" ? nothing : menu("Mapped optimiser", "chosen", names, `${chosen + 1}`)}
        ${this.job.status()}
        ${note && this.picture && !this.job.isBusy ? html`<span class="muted">${note}</span>` : nothing}
      </div>
      <ul class=${this.picture ? "" : "stale"}>
        ${legend.map(
          (shade) =>
            html`<li><i .style=${`background:${backgroundOf(shade)}`}></i>${shade.label} <b>${percent(shade.share)}</b></li>`,
        )}
      </ul>
    </div>`;
  }

  private cellUnder(pixel?: Point): ReturnType<typeof cellAt> {
    const { picture } = this;
    const { frame } = this.plot;
    return (
      pixel &&
      picture &&
      frame &&
      cellAt(picture, [frame.x.invert(pixel[0]), frame.y.invert(pixel[1])])
    );
  }

  private request(): object | undefined {
    const { frame } = this.plot;
    if (!this.subject || !frame) return undefined;
    const { kind, runners, chosen } = this.subject;
    const { start, zoom, chosen: _, ...scene } = this.subject.scene;
    const mapped = kind === "winner" ? runners : runners.slice(chosen, chosen + 1);
    const optimisers = mapped.map(({ optimiser }) => optimiser).join(" ");
    const shape = frame.box.width / frame.box.height;
    return { ...scene, optimisers, map: kind, window: frame.visible, shape };
  }

  /** The picture, unless the scene has moved on from it. */
  private get picture(): Picture | undefined {
    return this.job.answers(this.shown?.request) ? this.shown?.picture : undefined;
  }

  /** A picture that is out of date stays, faded, until the next one comes. */
  private underlay(): PlotContent["underlay"] {
    const { shown, drawing } = this;
    const isCurrent = this.picture !== undefined;
    if (!shown) return undefined;
    if (drawing?.of === shown && drawing.isCurrent === isCurrent) return drawing.draw;
    const [left, right, bottom, top] = shown.picture.window;
    const draw: PlotContent["underlay"] = (painter, { x, y }) => {
      const box = {
        left: x(left),
        top: y(top),
        width: x(right) - x(left),
        height: y(bottom) - y(top),
      };
      painter.image(shown.image, box, (painter.theme.dark ? 0.58 : 0.46) * (isCurrent ? 1 : 0.6));
    };
    this.drawing = { of: shown, isCurrent, draw };
    return draw;
  }
}

const styles = css`
  .map-key { display: grid; gap: 0.25em; font-size: 0.93em; }
  .side > .map-key { margin-bottom: 0.5em; padding-bottom: 0.5em; border-bottom: 1px solid var(--line); }
  .map-key select { height: 1.9em; max-width: 100%; }
  .map-key ul { display: flex; flex-wrap: wrap; gap: 0.1em 1.1em; min-height: 1.4em; margin: 0; padding: 0; list-style: none; }
  .map-key li { display: flex; align-items: center; gap: 0.35em; }
  .map-key i { width: 1.1em; height: 1.1em; border-radius: 0.2em; opacity: 0.6; box-shadow: inset 0 0 0 1px var(--muted); }
  .map-key .stale { color: var(--muted); }
  .map-key .failure { color: var(--alarm); }
  .tip {
    position: absolute; z-index: 1; max-width: 45%; width: max-content; padding: 0.15em 0.5em; pointer-events: none;
    border: 1px solid var(--line); border-radius: 0.4em; background: var(--paper);
  }
`;
