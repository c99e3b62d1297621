/** The race's sweep: a chart for each runner, on which a click adopts a value. */

import { css, html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { OptimCanvas } from "../kit/canvas.ts";
import { textOf } from "../kit/controls.ts";
import { swatch } from "../kit/marks.ts";
import type { Painter } from "../kit/painter.ts";
import { idOf, withSetting } from "../kit/specs.ts";
import { Job } from "../maps/job.ts";
import type { Race } from "../race/race.ts";
import { drawSweep, nearest, placeScale, type Row, type Trial } from "./chart.ts";

export class SweepPanel {
  private readonly job: Job<Row>;
  /** A row stays until its successor comes, so that the panel does not jump. */
  private readonly rows: ({ row: Row; id: string } | undefined)[] = [];
  private pointed?: { row: Row; trial?: Trial };

  constructor(private readonly race: Race) {
    race.host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet as CSSStyleSheet);
    this.job = new Job<Row>(
      race,
      "sweep.rows",
      () => this.request(),
      (row, request) => {
        this.rows[row.index] = {
          row,
          id: idOf(JSON.parse(request).optimisers.split(" ")[row.index]),
        };
      },
    );
  }

  render(): TemplateResult {
    const rows = this.race.specs.map((spec, index) => {
      const held = this.rows[index];
      return held?.id === idOf(spec) ? this.row(held.row) : null;
    });
    return html`<div class="sweep stack" role="group" aria-label="Sweep" aria-busy=${this.job.isBusy}>
      <p class="muted">Steps to arrive from this start, for each value of a setting. Lower is better; where it is blank, the runner never arrives. Click to adopt a value.</p>
      ${rows}
      <div class="sweep-status">${this.job.status()}</div>
    </div>`;
  }

  private request(): object | undefined {
    const { host, shown, reply } = this.race;
    const { zoom, chosen, ...scene } = shown;
    const sweep = host.shows("sweep") ? host.getAttribute("sweep") : null;
    const optimisers = reply?.race.result.runs.map((run) => run.optimiser).join(" ");
    return sweep === null || !optimisers ? undefined : { ...scene, optimisers, sweep };
  }

  private adopt({ index, setting }: Row, trial?: Trial): void {
    const { specs } = this.race;
    if (trial)
      this.race.enter(
        specs.with(index, withSetting(specs[index], setting, `${trial.value}`)),
        index,
      );
  }

  private choose(row: Row, key: string): void {
    const { host } = this.race;
    const named =
      host
        .getAttribute("sweep")
        ?.toLowerCase()
        .split(/[\s,]+/) ?? [];
    const others = named.filter(
      (name) => name && !row.choices.some((choice) => choice.key === name),
    );
    host.setAttribute("sweep", [...others, key].join(" "));
  }

  private row(row: Row): TemplateResult {
    const { label, look, choices, setting, points, current, summary } = row;
    const symbol = choices.find(({ key }) => key === setting)?.symbol;
    const pointed = this.pointed?.row === row ? this.pointed.trial : undefined;
    const under = (event: MouseEvent) => {
      const { painter } = event.currentTarget as OptimCanvas;
      return painter && nearest(row, placeScale(painter).invert(event.offsetX));
    };
    const point = (trial?: Trial) => {
      this.pointed = { row, trial };
      this.race.host.requestUpdate();
    };
    const notch = Math.max(0, points.indexOf(nearest(row, current.place) as Trial));
    return html`<div class="sweep-row">
      <div class="row">
        ${swatch(look)}<b>${label}</b>
        <select aria-label="Swept setting of ${label}" @change=${(event: Event) => this.choose(row, textOf(event))}>
          ${choices.map(({ key, symbol, meaning }) => html`<option value=${key} .selected=${live(key === setting)}>${symbol} ${meaning}</option>`)}
        </select>
      </div>
      <input class="unseen" type="range" aria-label="${label}: adopt a value of ${symbol}" aria-valuetext=${current.value}
        min="0" max=${points.length - 1} .value=${`${notch}`} @input=${(event: Event) => this.adopt(row, points[+textOf(event)])}>
      <optim-canvas role="img" aria-label="${label}, steps to arrive against ${symbol}. ${summary}"
        .draw=${(painter: Painter) => drawSweep(painter, row, pointed)} .deps=${[row, pointed]}
        @click=${(event: MouseEvent) => this.adopt(row, under(event))}
        @pointermove=${(event: PointerEvent) => point(under(event))} @pointerleave=${() => point()}></optim-canvas>
      <p class="muted"><span class=${pointed ? "covered" : ""}>${summary}</span>
        <span>${pointed && `${symbol} = ${pointed.value}: ${pointed.ending}`}</span></p>
    </div>`;
  }
}

const styles = css`
  .sweep { position: relative; }
  .sweep p { font-size: 0.88em; }
  .sweep .failure { color: var(--alarm); }
  .sweep-status { min-height: 1.4em; }
  .sweep-row { position: relative; }
  .sweep-row select { margin-left: auto; height: 1.8em; max-width: 11em; font-size: 0.93em; }
  .sweep-row optim-canvas { height: 6em; cursor: pointer; }
  .sweep-row input.unseen { width: 1px; height: 1px; }
  .sweep-row input:focus-visible + optim-canvas { outline: 2px solid var(--accent); border-radius: 0.2em; }
  .sweep-row p { display: grid; }
  .sweep-row p span { grid-area: 1 / 1; }
  .sweep-row .covered { visibility: hidden; }
`;
