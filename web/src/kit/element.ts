import { html, LitElement, nothing, type TemplateResult } from "lit";
import { InputError } from "../engine/engine.ts";
import { decodePreview, loadPreview } from "../engine/previews.ts";
import { Tools } from "../share/tools.ts";
import type { OptimCanvas } from "./canvas.ts";
import type { Figure, Patch, Scene } from "./figure.ts";
import { Pace } from "./pace.ts";
import { styles } from "./styles.ts";

const PREVIEW_WAIT_MS = 50;

export type FigureClass = new (host: FigureElement) => Figure;

/**
 * What every public element shares: attributes → Python → reply, one request at a time.
 * It exists from the start, so `ready` and `data-state` do, while its `Figure` may load later.
 */
export abstract class FigureElement extends LitElement {
  static override styles = styles;

  /** The name of its module in `optim_py/views`. */
  abstract readonly kind: string;
  protected abstract readonly load: () => FigureClass | Promise<FigureClass>;

  figure?: Figure;
  /** Why the last change was refused, or why Python is not running. */
  problem?: Error;
  /** Whether it is in or near the viewport. */
  onScreen = false;
  /** Whether it is off screen and nobody has asked for it since, so that it may be drawn coarsely. */
  isResting = true;
  /** Aborted when the element leaves the page. */
  signal = AbortSignal.abort();
  /** What follows the `?` of the link that it opens on. Set it before the element joins the page. */
  link?: string;

  readonly pace = new Pace(this);

  private readonly tools = new Tools(this);
  private connection?: AbortController;
  private readonly changes = new MutationObserver(() => this.sync());
  /** How to undo each edit made with the controls since the last good reply. */
  private edits = new Map<string, Patch>();
  private asked?: string;
  private work?: Promise<void>;
  private failure?: Error;
  private isLive = false;
  private watching?: AbortSignal;
  private cached?: { result: unknown };

  /** Settles once Python has computed the present attributes. Asking wakes a figure off screen. */
  get ready(): Promise<void> {
    this.sync(true);
    return Promise.resolve(this.work).then(async () => {
      this.pace.release();
      await this.updateComplete;
      if (this.failure) throw this.failure;
    });
  }

  get result(): unknown {
    if (!this.figure?.reply) return null;
    this.cached ??= { result: this.figure.result() };
    return this.cached.result;
  }

  /** Whether Python has refused the present attributes. */
  get isRefused(): boolean {
    return this.failure instanceof InputError && !this.isStale;
  }

  get scene(): Scene {
    return this.valuesOf(this.figure?.keys ?? []);
  }

  /** Those of these attributes that it has. */
  valuesOf(keys: readonly string[]): Scene {
    const present = keys.filter((key) => this.hasAttribute(key));
    return Object.fromEntries(present.map((key) => [key, this.getAttribute(key) ?? ""]));
  }

  /** An edit by the reader. If Python refuses it, it is undone and the reason is shown. */
  change(patch: Patch): void {
    const name = Object.keys(patch).join();
    const undo = Object.fromEntries(Object.keys(patch).map((key) => [key, this.getAttribute(key)]));
    if (!this.edits.has(name)) this.edits.set(name, undo);
    this.write(patch);
    this.sync(true);
  }

  /** Whether the `controls` attribute lets this part show. Without the attribute, all do. */
  shows(part: string): boolean {
    return !this.hasAttribute("controls") || this.asksFor(part) || this.asksFor("all");
  }

  /** Whether the `controls` attribute lists this part by name. */
  asksFor(part: string): boolean {
    const names = this.getAttribute("controls") ?? "";
    return names
      .toLowerCase()
      .split(/[\s,]+/)
      .includes(part);
  }

  /** For a figure whose `result` changes without a new reply. */
  announce(): void {
    this.refresh();
    this.updateComplete.then(() =>
      this.dispatchEvent(new Event("optim-result", { bubbles: true, composed: true })),
    );
  }

  /** The same without the event, for a result that is still growing. */
  refresh(): void {
    this.cached = undefined;
    this.requestUpdate();
  }

  /** A message that stays through the next reply, until the reader puts it away. */
  warn(message: string): void {
    this.problem = this.refusal = new InputError(message, { isWarning: true });
  }

  /** Asks Python again, though no attribute has changed. */
  recompute(): void {
    this.asked = undefined;
    this.sync(true);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.dataset.state ??= "loading";
    this.connection = new AbortController();
    this.signal = this.connection.signal;
    const nearness = new IntersectionObserver(
      (entries) => {
        const wasOnScreen = this.onScreen;
        this.onScreen = entries[entries.length - 1].isIntersecting;
        if (this.onScreen !== wasOnScreen) this.rest(wasOnScreen);
        this.sync();
      },
      { rootMargin: "300px" },
    );
    const { signal } = this;
    addEventListener("beforeprint", () => this.rest(false), { signal });
    this.changes.observe(this, { attributes: true });
    signal.onabort = () => {
      this.onScreen = false;
      nearness.disconnect();
      this.changes.disconnect();
    };
    this.figured ??= this.createFigure();
    // Until their code has come, figures have no height, so a whole post of them is on screen.
    this.figured.then(() => signal.aborted || nearness.observe(this));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  private figured?: Promise<void>;

  private async createFigure(): Promise<void> {
    try {
      const figure = new (await this.load())(this);
      this.shadowRoot?.adoptedStyleSheets.push(figure.styles.styleSheet as CSSStyleSheet);
      if (this.link) (await import("../share/open.ts")).openLink(figure, this.link);
      this.figure = figure;
    } catch (error) {
      this.fail(error as Error);
    }
    this.sync();
  }

  private write(patch: Patch): void {
    for (const [key, value] of Object.entries(patch)) {
      if (value === null) this.removeAttribute(key);
      else this.setAttribute(key, value);
    }
  }

  private get isStale(): boolean {
    return this.asked !== JSON.stringify(this.scene);
  }

  private rest(isResting: boolean): void {
    if (isResting === this.isResting) return;
    this.isResting = isResting;
    for (const canvas of this.renderRoot?.querySelectorAll<OptimCanvas>("optim-canvas") ?? [])
      canvas.paint();
  }

  private sync(urgent = false): void {
    if (urgent) this.rest(false);
    // In this order, Python is already at work while the controls are brought up to date.
    if (!this.work && (urgent || this.onScreen) && this.isStale) this.work = this.catchUp();
    this.requestUpdate();
  }

  /** Whatever arrives while Python is busy replaces what was waiting: the newest request wins. */
  private async catchUp(): Promise<void> {
    this.figured ??= this.createFigure();
    await this.figured;
    const figure = this.figure;
    while (figure && this.isStale) {
      if (!this.isLive) await this.preview(figure);
      let { scene, edits } = this;
      this.edits = new Map();
      this.asked = JSON.stringify(scene);
      if (this.watching !== this.signal) {
        this.watching = this.signal;
        figure.engine().watch(() => this.requestUpdate(), this.signal);
      }
      try {
        if (this.hasAttribute("pinned")) {
          scene = await (await import("../share/open.ts")).unpin(figure, scene);
          this.asked = JSON.stringify(scene);
        }
        this.show(figure, scene, await figure.compute(scene), false);
        if (this.problem !== this.refusal) this.problem = undefined;
        this.refusal = undefined;
      } catch (error) {
        if (error instanceof InputError && edits.size) await this.undo(figure, scene, edits, error);
        else this.fail(error as Error);
      }
    }
    this.work = undefined;
  }

  /** The message of an undone edit outlives the reply that follows the undoing. */
  private refusal?: Error;

  private async undo(figure: Figure, scene: Scene, edits: Map<string, Patch>, error: Error) {
    let undo: Patch = Object.assign({}, ...[...edits.values()].reverse());
    // Of several edits, as made while loading, give up only the one at fault.
    for (const single of edits.size > 1 ? edits.values() : []) {
      const rest = Object.entries({ ...scene, ...single }).filter(([, value]) => value !== null);
      if (await figure.compute(Object.fromEntries(rest) as Scene).catch(() => false)) undo = single;
    }
    for (const [key, value] of Object.entries(undo)) {
      // An edit that came since then stands, and inherits the way back.
      const later = [...this.edits.values()].find((patch) => key in patch);
      if (later) later[key] = value;
      else this.write({ [key]: value });
    }
    this.problem = this.refusal = error;
    this.asked = undefined;
  }

  private async preview(figure: Figure): Promise<void> {
    const scene = this.scene;
    const inline = figure.reply ? null : this.getAttribute("preview");
    // Without a preview there is only a longer wait, so its failure is not the figure's.
    const reply =
      (inline && (await decodePreview(inline))) ||
      (await loadPreview(this.kind, scene).catch(() => undefined));
    if (!reply) return figure.reply ? undefined : figure.anticipate(scene);
    // Let the picture reach the screen before the panels and Python's download compete with it.
    const drawn = this.pace.holdFrame();
    this.show(figure, scene, reply, true);
    await drawn;
  }

  private show(figure: Figure, scene: Scene, reply: unknown, isPreview: boolean): void {
    figure.shown = scene;
    figure.adopt(reply, isPreview);
    this.pace.follow();
    this.failure = this.cached = undefined;
    this.isLive = !isPreview;
    this.setState(isPreview ? "preview" : "live");
    if (!isPreview) this.announce();
  }

  private fail(error: Error): void {
    this.problem = this.failure = error;
    this.setState("error");
  }

  private setState(state: string): void {
    this.requestUpdate();
    this.performUpdate();
    if (this.dataset.state !== state) this.dataset.state = state;
  }

  private retry(): void {
    this.problem = this.asked = undefined;
    if (!this.figure) this.figured = undefined;
    this.setState(this.figure?.reply ? "preview" : "loading");
    this.sync(true);
  }

  /** Progress or a problem. A figure puts this inside its `.stage`, over the plot. */
  notice(): TemplateResult | typeof nothing {
    const { problem } = this;
    if (problem instanceof InputError) {
      const dismiss = () => {
        this.problem = undefined;
        this.requestUpdate();
      };
      const button = problem.details.isWarning && html` <button @click=${dismiss}>OK</button>`;
      return html`<p class="notice" role="alert">${problem.message}${button || nothing}</p>`;
    }
    if (problem) {
      return html`<p class="notice" role="alert">${problem.message}
        <button @click=${this.retry}>Retry</button></p>`;
    }
    const status = this.figure?.engine().status;
    if (status?.phase !== "loading") return nothing;
    return html`<label class="loading">Starting Python <progress .value=${status.fraction}></progress></label>`;
  }

  /** Woken before it has rendered, it waits a moment: an empty frame would delay its preview. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated && this.work) await new Promise((go) => setTimeout(go, PREVIEW_WAIT_MS));
    this.performUpdate();
  }

  protected override render(): TemplateResult {
    return html`<div class="figure">${this.tools.render()}${this.figure?.render() ?? html`<div class="stage">${this.notice()}</div>`}</div>`;
  }
}
