import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { FormulaField } from "../formula/field.ts";
import { field, textOf } from "../kit/controls.ts";
import { Figure } from "../kit/figure.ts";
import { figure } from "../kit/format.ts";
import { Playback } from "../kit/playback.ts";
import { settings, steps, working } from "./panels.ts";
import { Plot } from "./plot.ts";
import { parabolaStyles } from "./styles.ts";
import { moveAt, type Walk } from "./types.ts";

const STEPS_A_SECOND = 0.6;

/** `<optim-parabola>`. Its cursor is the attribute `step`, so a link opens on the same picture. */
export class Parabola extends Figure<Walk> {
  readonly keys = ["curve", "formula", "view", "start", "optimiser"];
  override readonly lookKeys = ["step"];
  readonly styles = parabolaStyles;
  readonly playback = new Playback(this.host);
  private readonly plot = new Plot(this.host);
  private readonly typing = new FormulaField(this.host, ["w"]);
  /** The attribute and the cursor as they last agreed. */
  private agreed = { text: undefined as string | null | undefined, step: 0 };
  private spoken = "";

  override adopt(walk: Walk): void {
    const { playback } = this;
    this.reply = walk;
    playback.pace = STEPS_A_SECOND;
    if (playback.length === walk.points.length - 1) return;
    // A run that diverges cuts the cursor short; the attribute remembers where it was.
    playback.length = walk.points.length - 1;
    this.agreed.text = undefined;
  }

  result(): unknown {
    const { reply } = this;
    if (!reply) return null;
    const step = this.syncCursor();
    const moves = Array.from({ length: step }, (_, i) => moveAt(reply, i + 1));
    return {
      curve: reply.curve.id,
      formula: reply.curve.formula,
      optimiser: reply.optimiser,
      settings: reply.settings,
      outcome: reply.outcome,
      points: reply.points.slice(0, step + 1),
      steps: moves.map((move) => ({
        gradient: move?.current.slope,
        curvature: move?.parabola?.curvature ?? null,
        vertex: move?.parabola?.vertex ?? null,
        raw_jump: move?.parabola?.raw_jump ?? null,
        jump: move?.jump,
        nudge: move?.nudge,
        branch: move?.branch,
      })),
    };
  }

  summary(): string {
    const { reply } = this;
    if (!reply) return "QuickProp on a curve, a step at a time.";
    return `QuickProp on f(w) = ${reply.curve.formula}. ${this.story(reply).join(" ")}`;
  }

  render(): TemplateResult {
    const { host, reply } = this;
    const step = this.syncCursor();
    const [heading, warning, sentence, ending] = reply ? this.story(reply) : [];
    if (!this.plot.isDragging) this.spoken = [heading, warning, sentence, ending].join(" ");
    const hasSide = ["why", "settings", "table"].some((name) => host.shows(name));
    const tune = (optimiser: string) => host.change({ optimiser });
    return html`<div class="stepper ${hasSide ? "sided" : ""}" .style=${`--own:${reply?.colour ?? "gray"}`}>
      <div class="stack main">
        ${this.part("curve", () => this.bar())}
        <div class="stage">${this.plot.render(reply, step, this.summary())}${host.notice()}</div>
        ${this.part("transport", () => this.transport())}
      </div>
      <div class="side">
        <p class="unseen" role="status">${this.spoken}</p>
        ${this.part(
          "why",
          () => html`<p class="story"><b>${heading}</b> <b class="alarm">${warning}</b> ${sentence} <span class="muted">${ending}</span></p>
            ${working(reply && (moveAt(reply, step)?.working ?? reply.recipe))}`,
        )}
        ${this.part("settings", () => html`<div class="tuning">${reply && settings(reply, this.pending("optimiser") ?? reply.optimiser, tune)}</div>`)}
        ${this.part("curve", () => (reply?.curve.about ? this.typing.view(reply.curve.view, reply.curve.about) : nothing))}
        ${this.section("table", "Steps so far", true, (walk) => guard([walk, step], () => steps(walk, step)))}
      </div>
      ${this.part("scenes", () => this.demos())}
    </div>`;
  }

  /** The cursor, after whichever of it and its attribute has moved has been copied to the other. */
  private syncCursor(): number {
    const { host, playback, reply, agreed } = this;
    if (!reply) return 0;
    let text = host.getAttribute("step");
    if (text !== agreed.text) playback.seek(Math.floor(Number(text)) || 0);
    else if (playback.step !== agreed.step) {
      text = playback.step ? `${playback.step}` : null;
      if (text) host.setAttribute("step", text);
      else host.removeAttribute("step");
      if (playback.playing && playback.step >= reply.last) playback.pause();
    }
    const { step } = playback;
    this.agreed = { text, step };
    if (step !== agreed.step) {
      this.plot.camera.unveil(step !== agreed.step + 1);
      host.announce();
    }
    return step;
  }

  private go(step: number): void {
    this.playback.seek(step);
    // So that `result` has the new step before the next render.
    this.syncCursor();
  }

  /** A heading, a warning, the sentence on this step, and how the run ends once it has. */
  private story(walk: Walk): string[] {
    const { step } = this.playback;
    const move = moveAt(walk, step);
    const ending = step >= walk.last ? walk.ending : "";
    if (!move) {
      const invitation =
        "QuickProp fits a parabola to its last two slopes and jumps to the vertex. Press Step to watch.";
      return [`Start at w = ${figure(walk.start.w, 6)}.`, "", ending ? "" : invitation, ending];
    }
    const isMaximum = move.parabola && move.parabola.curvature < 0;
    const warning = isMaximum ? "Negative curvature: this vertex is a maximum." : "";
    return [`Step ${step}.`, warning, move.sentence, ending];
  }

  private bar(): TemplateResult {
    const { host, reply } = this;
    const isTyped = Boolean(host.getAttribute("formula")?.trim());
    const pick = (event: Event) => {
      const { id, example } = reply?.curves.find((curve) => curve.id === textOf(event)) ?? {};
      const curve = example ? null : (id ?? null);
      host.change({
        curve,
        formula: example ?? null,
        view: null,
        start: null,
        optimiser: null,
        step: null,
      });
    };
    const send = (start: string) => host.change({ start });
    return html`<div class="bar">
      ${
        reply &&
        html`<select aria-label="Curve" @change=${pick}>
          ${reply.curves.map(({ id, name, example }) => html`<option value=${id} .selected=${live(isTyped ? Boolean(example) : id === reply.curve.id)}>${name}</option>`)}
        </select>`
      }
      ${isTyped ? this.typing.render() : html`<span class="formula maths muted">${reply && `f = ${reply.curve.formula}`}</span>`}
      ${reply && html`<label><var>w₀</var>${field("Start w", `${reply.start.w}`, send)}</label>`}
    </div>`;
  }

  private transport(): TemplateResult {
    const { playback, reply } = this;
    const { step, length, playing } = playback;
    const end = Math.max(reply?.last ?? 0, step);
    const play = () => {
      if (playing) return playback.pause();
      this.go(step >= end ? 1 : step + 1);
      if (playback.step < end) playback.play();
    };
    return html`<div class="transport">
      <button class="primary" @click=${() => this.go(Math.min(playback.step + 1, length))}>Step</button>
      <button @click=${() => this.go(playback.step - 1)}>Back</button>
      <button class="play" @click=${play}>${playing ? "Pause" : "Play"}</button>
      <button @click=${() => this.go(0)}>Reset</button>
      <input type="range" aria-label="Scrubber" aria-valuetext="step ${step}" min="0" max=${end} .value=${live(`${step}`)} @input=${(event: Event) => this.go(+textOf(event))}>
      <span class="count">${step} / ${end}</span>
    </div>`;
  }

  private demos(): TemplateResult {
    const demos = this.reply?.demos ?? [];
    const present = demos.find(({ scene }) =>
      this.keys.every((key) => scene[key] === this.shown[key]),
    );
    return html`<div class="stack demos">
      <div class="scenes" role="group" aria-label="Scenes">
        ${demos.map((demo) => {
          const patch = { ...demo.scene, formula: null, view: null, step: `${demo.step}` };
          const open = () => {
            this.host.change(patch);
            this.host.renderRoot.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
          };
          return html`<button aria-pressed=${demo === present} @click=${open}>${demo.title}</button>`;
        })}
      </div>
      <p class="moral muted">${present?.moral}</p>
    </div>`;
  }
}
