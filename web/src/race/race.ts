import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { Own } from "../editor/own.ts";
import type { Engine } from "../engine/engine.ts";
import type { FormulaField } from "../formula/field.ts";
import { Figure, type Scene } from "../kit/figure.ts";
import type { Painter } from "../kit/painter.ts";
import { Playback } from "../kit/playback.ts";
import { courseSettings, surfaceBar, surfaceSettings } from "./course.ts";
import { Extras } from "./extras.ts";
import { settings, standings, ticks } from "./field.ts";
import { drawLoss } from "./loss.ts";
import { Plot } from "./plot.ts";
import { drawStrip } from "./strip.ts";
import { raceStyles } from "./styles.ts";
import { type Span, timeline } from "./timeline.ts";
import type { Bounds, Point, RaceReply, Trails } from "./types.ts";
import { why } from "./why.ts";

/** The strip shows this many steps at most, so that each flip can be told from the next. */
const STRIP_PAGE = 500;
/** With more steps, the loss chart trails a drag as the words do: it costs as much as the plot. */
const LONG_RACE = 2000;

/** The race's JSON, as the command line prints it. */
export function raceResult({ result }: Trails): unknown {
  const runs = result.runs.map(({ points, losses, ...rest }) => ({
    ...rest,
    points: Array.from(losses, (_, step) => [points[2 * step], points[2 * step + 1]]),
    losses: Array.from(losses, (loss) => (Number.isFinite(loss) ? loss : null)),
  }));
  return { ...result, runs };
}

/** `<optim-race>`. */
export class Race extends Figure<RaceReply> {
  readonly keys = "surface formula view start optimisers steps noise seed zoom chosen code".split(
    " ",
  );
  override readonly lookKeys = ["step", "map", "sweep", "editor"];
  readonly styles = raceStyles;
  readonly playback = new Playback(this.host);
  readonly plot = new Plot(this.host, {
    start: (at, tapped) => {
      this.hasMoved = true;
      if (!this.playback.playing && this.playback.step === 0) this.playback.seek(Infinity);
      this.host.change({ start: `${(tapped && this.extras.map?.pressedStart) || at}` });
    },
    window: (bounds) => this.host.change({ zoom: bounds && `${bounds}` }),
  });
  private readonly extras = new Extras(this);
  private readonly own = new Own(this);
  private held: Record<string, string> = {};
  private typing?: { field?: FormulaField };
  private hasMoved = false;
  private spoken = "";
  /** The reply that the words are about. It trails the picture's: see `Pace`. */
  private told?: RaceReply;

  override compute(scene: Scene): Promise<RaceReply> {
    const request = { ...scene, held: this.held };
    return this.own.bench?.compute(request) ?? this.engine().call("race.show", request);
  }

  override engine(): Engine {
    return this.own.bench?.engine ?? super.engine();
  }

  override anticipate(scene: Scene): void {
    this.plot.anticipate(scene);
  }

  override adopt(parts: RaceReply, isPreview: boolean): void {
    this.reply = { ...this.reply, ...parts };
    // A preview's runs are rounded. Its contours are exact, unless a snippet brought older ones.
    const ground = this.host.hasAttribute("preview") ? "" : parts.keys.ground;
    this.held = isPreview ? { ground } : parts.keys;
    this.playback.length = this.reply.race.result.steps;
  }

  result(): unknown {
    return this.reply && raceResult(this.reply.race);
  }

  summary(): string {
    const { reply } = this;
    return reply
      ? `A race on ${reply.ground.name}. ${reply.race.verdict}`
      : "A race of optimisers.";
  }

  /** Only while there is a formula. Its code is fetched then, to keep the first picture small. */
  get formulaField(): FormulaField | undefined {
    if (!this.host.getAttribute("formula")?.trim()) return undefined;
    if (!this.typing) {
      this.typing = {};
      import("../formula/field.ts").then(({ FormulaField }) => {
        this.typing = { field: new FormulaField(this.host, ["x", "y"]) };
        this.host.requestUpdate();
      });
    }
    return this.typing.field;
  }

  get specs(): string[] {
    const listed = this.pending("optimisers")?.split(" ").filter(Boolean);
    return listed ?? this.reply?.race.result.runs.map((run) => run.optimiser) ?? [];
  }

  get chosen(): number {
    return (Number(this.pending("chosen")) || (this.reply?.detail?.index ?? 0) + 1) - 1;
  }

  get start(): Point | undefined {
    return (this.numbers("start", 2) as Point) ?? this.reply?.race.result.start;
  }

  /** Race these, and show the one at `chosen` in the strip; −1 leaves that to Python. */
  enter(specs: string[], chosen: number): void {
    this.host.change({ optimisers: specs.join(" "), chosen: chosen < 0 ? null : `${chosen + 1}` });
  }

  render(): TemplateResult {
    const { host, reply, playback } = this;
    // A step that is set together with a new scene means a step of that scene.
    if (reply && JSON.stringify(host.scene) === JSON.stringify(this.shown)) playback.mirror();
    if (!host.pace.holds) this.told = reply;
    // A screen reader hears the outcome when a drag ends, not on each move.
    if (!this.plot.isDragging) this.spoken = reply?.race.verdict ?? "";
    const hasSide = ["optimisers", "standings", "why", "settings", "sweep"].some((name) =>
      host.shows(name),
    );
    // Under a wide plot, a legend would push the strip off the screen.
    const isLegendBeside = hasSide && host.hasAttribute("map") && this.sections.isWide;
    return html`<div class="race ${hasSide ? "sided" : ""}">
      <div class="stack main">
        ${this.part("surface", () => surfaceBar(this, reply))}
        <div class="stage">
          ${this.plot.render({
            label: this.summary(),
            ground: reply?.ground,
            window: this.numbers("zoom", 4) as Bounds,
            trails: reply?.race,
            start: this.start,
            caption: this.hasMoved ? "start" : "start: drag me",
            cursor: playback.cursor,
            chosen: reply?.detail?.index,
            ahead: true,
            underlay: this.extras.follow(),
          })}
          ${this.extras.overlay()}
          ${host.notice()}
        </div>
        ${isLegendBeside ? nothing : this.extras.legend()}
        ${this.part("transport", () => playback.controls())}
        ${this.part("strip", () => this.strip())}
        ${this.part("loss", () => this.loss())}
      </div>
      <div class="side">
        ${isLegendBeside ? this.extras.legend() : nothing}
        <p class="verdict" part="verdict" aria-hidden="true">${this.told?.race.verdict}</p>
        <p class="unseen" role="status">${this.spoken}</p>
        ${this.side()}
      </div>
    </div>`;
  }

  private numbers(key: string, count: number): number[] | undefined {
    const numbers = this.pending(key)?.split(/[,;]/).map(Number);
    return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
  }

  private strip(): TemplateResult {
    const { race, detail } = (this.told && this.reply) ?? {};
    const { length, cursor } = this.playback;
    const run = detail && race?.result.runs[detail.index];
    const last = Math.min(cursor, (detail?.values.g[0].length ?? 1) - 1);
    const page = Math.max(0, Math.ceil(last / STRIP_PAGE) - 1) * STRIP_PAGE;
    const span: Span = [page, Math.min(length, page + STRIP_PAGE)];
    const draw = (painter: Painter) =>
      run && race && drawStrip(painter, detail, run.label, race.looks[detail.index], span);
    const label = `Step sizes of ${run?.label ?? "the chosen optimiser"}, on a log axis`;
    return timeline(label, this.playback, span, draw, [detail, race]);
  }

  private loss(): TemplateResult {
    const { told, reply, playback } = this;
    const race = told && (playback.length > LONG_RACE ? told : reply)?.race;
    const span: Span = [0, playback.length];
    const draw = (painter: Painter) => race && drawLoss(painter, race, span);
    return timeline("Loss of each optimiser, on a log axis", playback, span, draw, [race]);
  }

  /** Asked for by name, they start open at any width, with room for each runner. */
  private standings(): TemplateResult {
    const { host, told, sections } = this;
    const table = () =>
      told
        ? guard([told], () => standings(this, told))
        : html`<div class="standings awaited" .style=${`--rows:${this.specs.length}`}></div>`;
    return sections.render("Standings", () => host.asksFor("standings") || sections.isWide, table);
  }

  private side(): unknown[] {
    const { host, reply, told } = this;
    const { step } = this.playback;
    const detail = told?.detail;
    const run = detail && told.race.result.runs[detail.index];
    const reasons = () => guard([told, step], () => run && why(detail, run, step));
    const tuning = this.section("settings", "Settings", false, (r) => settings(this, r));
    const editor = this.own.panel();
    return [
      editor && [editor, tuning],
      reply && host.shows("surface") ? surfaceSettings(this, reply) : nothing,
      this.part("standings", () => this.standings()),
      this.section(
        "optimisers",
        "Optimisers",
        true,
        (r) => told && [ticks(this, r), this.own.invitation()],
      ),
      editor ? nothing : tuning,
      host.shows("sweep") ? this.extras.section() : nothing,
      this.section("why", "Why this step", true, reasons),
      this.section(
        "why",
        "The Python that ran",
        false,
        () =>
          html`<pre tabindex="0" role="group" aria-label="Python source">${detail?.source}</pre>`,
      ),
      this.section("surface", "Budget and noise", false, (r) => courseSettings(this, r)),
    ];
  }
}
