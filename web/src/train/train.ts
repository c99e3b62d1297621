import { html, nothing, type TemplateResult } from "lit";
import { arrays, type Engine } from "../engine/engine.ts";
import { Figure, type Scene } from "../kit/figure.ts";
import { clamp } from "../kit/format.ts";
import type { Painter } from "../kit/painter.ts";
import { settings, ticks } from "../race/field.ts";
import { BOX_MARGINS, BOX_ROW, drawBoxes, drawCurves, drawSteps } from "./charts.ts";
import { dataBar, networkSettings, results, whatWasRead } from "./panels.ts";
import { Sources } from "./sources.ts";
import { trainStyles } from "./styles.ts";
import type { Catalogue, Frame, Plan, TrainReply } from "./types.ts";

/** `<optim-train>`. A quick job trains as part of its reply; a long one waits for Start. */
export class Train extends Figure<TrainReply> {
  readonly keys =
    "data target hidden-layers optimisers protocol trials epochs batch early-stop seed".split(" ");
  override readonly lookKeys = ["chosen"];
  readonly styles = trainStyles;
  readonly sources = new Sources();
  catalogue?: Catalogue;
  private running?: AbortController;
  private progress = 0;
  /** Scenes, as text: the one with Python, the one on show, and that one if it is a preview. */
  private computing?: string;
  private answered?: string;
  private previewed?: string;
  private isStartWanted = false;
  private isDropping = false;
  private wake?: () => void;

  override engine(): Engine {
    return arrays;
  }

  override async compute(scene: Scene): Promise<TrainReply> {
    const text = JSON.stringify(scene);
    // Undoing a refused edit comes back to a scene whose results must not be lost.
    if (this.reply && text === this.answered && !this.isStartWanted) return this.reply;
    this.computing = text;
    try {
      this.catalogue ??= await arrays.call<Catalogue>("train.catalogue");
      const request = { ...scene, ...(await this.sources.open(scene.data ?? "", this.catalogue)) };
      const reply = {
        catalogue: this.catalogue,
        plan: await arrays.call<Plan>("train.plan", request),
      };
      // The build's preview came from this very Python, so a training would only repeat it.
      const isKnown = this.previewed === text && !this.host.hasAttribute("preview");
      const isDue = this.isStartWanted || (reply.plan.quick && !isKnown);
      if (isDue && this.isCurrent(text)) return await this.train(scene, request, reply);
      // Stored results stay on show, unless a snippet's attributes were edited into another job.
      const jobOf = (plan?: Plan) => JSON.stringify([plan?.job, plan?.runs]);
      const isStored = this.previewed === text && jobOf(this.reply?.plan) === jobOf(reply.plan);
      return isStored ? { ...reply, frame: this.reply?.frame } : reply;
    } finally {
      this.computing = undefined;
      if (this.isCurrent(text)) this.isStartWanted = false;
    }
  }

  override adopt(reply: TrainReply, isPreview: boolean): void {
    this.reply = reply;
    this.catalogue = reply.catalogue;
    const text = JSON.stringify(this.shown);
    this.previewed = isPreview ? text : undefined;
    this.answered = reply.frame && !isPreview ? text : undefined;
    if (!reply.frame || reply.frame.result.complete) this.progress = reply.frame ? 1 : 0;
  }

  result(): unknown {
    const { plan, frame } = this.reply ?? {};
    return frame?.result ?? { ...plan?.job, complete: false, runs: [] };
  }

  summary(): string {
    const { plan, frame } = this.reply ?? {};
    if (!plan) return "Networks trained by several optimisers.";
    return `Training on ${plan.job.data.name}. ${plan.description} ${frame?.verdict ?? ""}`.trim();
  }

  get specs(): string[] {
    const listed = this.pending("optimisers")?.split(" ").filter(Boolean);
    return listed ?? this.reply?.plan.runs.map((run) => run.optimiser) ?? [];
  }

  /** The optimiser whose step sizes and settings are shown. Choosing one trains nothing. */
  get chosen(): number {
    const wanted = Math.floor(Number(this.host.getAttribute("chosen"))) || 1;
    return clamp(wanted, 1, this.reply?.plan.runs.length ?? 1) - 1;
  }

  choose(index: number): void {
    this.host.setAttribute("chosen", `${Math.max(index, 0) + 1}`);
  }

  enter(specs: string[], chosen: number): void {
    this.host.change({ optimisers: specs.join(" "), chosen: chosen < 0 ? null : `${chosen + 1}` });
  }

  chooseData(data: string): void {
    this.host.change({ data, target: null });
  }

  openFile(file?: File): void {
    if (!file) return;
    const name = this.sources.add(file);
    // If it is the file that a link asked for, the link's other choices stand.
    if (name === this.host.getAttribute("data")) this.host.recompute();
    else this.chooseData(name);
  }

  private isCurrent(scene?: string): boolean {
    return scene === JSON.stringify(this.host.scene);
  }

  /** Shows each frame as it comes, until the end, Stop, another scene or leaving the page. */
  private async train(scene: Scene, request: object, planned: TrainReply): Promise<TrainReply> {
    const { host } = this;
    const running = new AbortController();
    const text = JSON.stringify(scene);
    // A preview is the finished picture, so it stays unless the reader asks to watch.
    const isWatched = () => this.previewed !== text;
    const draw = (frame?: Frame) => {
      latest = { ...planned, frame: frame ?? latest.frame };
      if (isWatched()) Object.assign(this, { reply: latest, shown: scene });
      host.refresh();
    };
    let latest = planned;
    host.signal.addEventListener("abort", () => running.abort(), { signal: running.signal });
    Object.assign(this, { running, progress: 0, isStartWanted: false, answered: undefined });
    try {
      draw();
      type Item = { progress: number; frame?: Frame };
      for await (const item of arrays.stream<Item>("train.run", request, running.signal)) {
        if (!this.isCurrent(text)) break;
        this.progress = item.progress;
        draw(item.frame);
        if (!planned.plan.quick) await this.whileAway(text, running.signal);
      }
    } finally {
      running.abort();
      this.running = undefined;
    }
    return latest;
  }

  /** A long job rests while the figure is off screen. */
  private async whileAway(scene: string, signal: AbortSignal): Promise<void> {
    while (!this.host.onScreen && !signal.aborted && this.isCurrent(scene)) {
      await new Promise<void>((wake) => {
        this.wake = wake;
        signal.onabort = () => wake();
      });
    }
  }

  start(): void {
    this.previewed = undefined;
    const isUnderWay = this.isCurrent(this.computing);
    this.isStartWanted = !(isUnderWay && this.running);
    if (!isUnderWay) this.host.recompute();
  }

  private stop(): void {
    this.isStartWanted = false;
    this.running?.abort();
    this.host.requestUpdate();
  }

  private drag(event: DragEvent): void {
    if (!this.host.shows("data") || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.isDropping = event.type === "dragover";
    if (event.type === "drop") this.openFile(event.dataTransfer.files[0]);
    this.host.requestUpdate();
  }

  /** What happened, in a sentence. */
  private get news(): string {
    const frame = this.reply?.frame;
    if (this.running && !this.previewed) return "Training…";
    if (this.pending("data") ?? this.pending("target")) return "Reading the data…";
    if (!frame || frame.result.complete) return frame?.verdict ?? "";
    const epoch = Math.max(...frame.result.runs.map((run) => run.test_error.length));
    return `Stopped after epoch ${epoch}. So far: ${frame.verdict}`;
  }

  render(): TemplateResult {
    this.wake?.();
    const { host, chosen } = this;
    const { plan, frame } = this.reply ?? {};
    const chart = (name: string, label: string, draw: (painter: Painter, plan: Plan) => void) =>
      html`<optim-canvas class=${name} role="img" aria-label=${label} .draw=${(painter: Painter) => plan && draw(painter, plan)} .deps=${[plan, frame, chosen]}></optim-canvas>`;
    const boxes = (title: string, key: "errors" | "epochs") =>
      chart("box", `Box plots: ${title}`, (p, plan) => drawBoxes(p, plan, title, frame?.[key]));
    const isBusy = Boolean(this.running) || this.isStartWanted;
    const drag = (event: DragEvent) => this.drag(event);
    const hasSide = ["results", "network", "optimisers", "settings"].some((name) =>
      host.shows(name),
    );
    const height = BOX_MARGINS + BOX_ROW * (plan?.runs.length ?? (this.specs.length || 5));
    return html`<div class="race ${hasSide ? "sided" : ""} ${this.isDropping ? "dropping" : ""}" @dragover=${drag} @dragleave=${drag} @drop=${drag}>
      <div class="stack main">
        ${this.part("data", () => dataBar(this))}
        <div class="stage">
          ${chart("curves", this.summary(), (p, plan) => drawCurves(p, plan, frame, chosen))}
          ${plan && !frame && !isBusy ? html`<p class="waiting">${plan.description}<br>Press Start to train.</p>` : nothing}
          ${host.notice()}
        </div>
        ${this.part(
          "transport",
          () => html`<div class="transport">
            <button class="primary" @click=${() => this.start()}>Start</button>
            <button ?disabled=${!isBusy} @click=${() => this.stop()}>Stop</button>
            <progress aria-label="Training" .value=${this.progress}></progress>
            <span class="count">${Math.floor(100 * this.progress)}%</span>
          </div>`,
        )}
        ${this.part("strip", () => chart("steps", `Step sizes of ${plan?.runs[chosen].label ?? "an optimiser"} by layer, on a log axis`, (p, plan) => drawSteps(p, plan, frame, chosen)))}
        ${this.part(
          "boxes",
          () => html`<div class="boxes" .style=${`--height:${height}`}>
            ${boxes(`Final test ${plan?.job.error ?? "error"} %`, "errors")}
            ${boxes(plan?.job.early_stop === false ? "Epochs trained" : "Epochs until PQ stopped", "epochs")}
          </div>`,
        )}
      </div>
      <div class="side">
        <p class="verdict" role="status">${this.news}</p>
        ${this.side()}
      </div>
    </div>`;
  }

  private side(): unknown[] {
    const { host, chosen, reply } = this;
    const entrants = ({ plan, catalogue }: TrainReply) => ({
      catalogue,
      race: { result: plan },
      detail: plan.profiles[chosen],
    });
    return [
      host.shows("data")
        ? html`<div class="read">${reply && whatWasRead(reply.plan)}</div>`
        : nothing,
      this.section("results", "Results", true, (r) => results(this, r.plan, r.frame)),
      this.section("optimisers", "Optimisers", true, (r) => ticks(this, entrants(r))),
      this.section("network", "Network and protocol", true, (r) => networkSettings(this, r)),
      this.section("settings", "Settings", false, (r) => settings(this, entrants(r))),
    ];
  }
}
