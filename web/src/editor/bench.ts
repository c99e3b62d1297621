/** The editor's panel, and which engine races: code runs only once the reader has pressed Run. */

import { html, nothing, type TemplateResult } from "lit";
import { core, type Engine } from "../engine/engine.ts";
import { loadPreview } from "../engine/previews.ts";
import { idOf } from "../kit/specs.ts";
import type { Race } from "../race/race.ts";
import type { RaceReply } from "../race/types.ts";
import { Desk, type Starters } from "./desk.ts";
import { checklist, faultNote, output } from "./report.ts";
import { type Fault, faultOf, type Loaded, Sandbox } from "./sandbox.ts";
import { benchStyles } from "./styles.ts";

export async function openBench(race: Race): Promise<Bench> {
  const starters = await loadPreview<Starters>("own", {});
  if (!starters) throw new Error("Its templates did not arrive.");
  return new Bench(race, starters);
}

export class Bench {
  private readonly desk: Desk;
  private readonly sandbox = new Sandbox(
    (printed) => {
      this.printed = printed;
    },
    (fault) => this.fail(fault),
  );
  /** The last `code` attribute that was seen or written. Any other has come from elsewhere. */
  private attribute: string | null = null;
  /** The text that the reader ran, and what loading it gave. */
  private ran?: { code: string; loaded?: Loaded };
  /** Whether that text may go on running as the scene changes. */
  private isAllowed = false;
  /** Whether the race on show was computed with it. */
  private isRacing = false;
  private loading?: Promise<void>;
  private defaults = {};
  private fault?: Fault;
  private printed = "";

  constructor(
    private readonly race: Race,
    private readonly starters: Starters,
  ) {
    const { host } = race;
    host.shadowRoot?.adoptedStyleSheets.push(benchStyles.styleSheet as CSSStyleSheet);
    const changed = (isAnotherText: boolean) => {
      if (isAnotherText) this.fault = undefined;
      host.requestUpdate();
    };
    this.desk = new Desk(host, starters, changed, () => this.run());
    this.sandbox.watch(() => host.requestUpdate());
    host.addController({
      hostUpdate: () => this.follow(),
      hostDisconnected: () => this.sandbox.terminate(),
    });
  }

  /** The sandbox, while the user's rules are in the race on show. */
  get engine(): Engine {
    return this.isRacing ? this.sandbox : core;
  }

  /** If the code fails, the other runners race without it. */
  async compute(request: { code?: string; held: Record<string, string> }): Promise<RaceReply> {
    // The same specs may now mean other rules, so these parts are never held over.
    const { race, detail, ...held } = request.held;
    const { ran } = this;
    if (this.isAllowed && ran && ran.code === request.code) {
      try {
        const asked = this.isRacing ? request : { ...request, held };
        const reply = await this.sandbox.call<RaceReply>("race.show", asked);
        if ("race" in reply && this.fault) this.show(undefined);
        this.isRacing = this.isAllowed && this.ran === ran;
        return reply;
      } catch (error) {
        if (!faultOf(error as Error) && (error as Error).name !== "AbortError") throw error;
      }
    }
    this.isRacing = false;
    return core.call("race.show", request);
  }

  render(): TemplateResult {
    const { desk, ran, fault, loading } = this;
    const { text } = desk.pad;
    const loaded = ran?.code === text ? ran.loaded : undefined;
    const exercise = this.starters.exercises.find(({ heading }) => text.includes(heading));
    return html`<details class="bench" open>
      <summary>Your own optimiser</summary>
      <div class="stack" @focusin=${() => this.warm()}>
        <div class="row tools">
          <button class="primary" title="Ctrl+Enter" aria-busy=${Boolean(loading)} @click=${() => this.run()}>Run</button>
          ${desk.menu()}${desk.fileButtons()}
        </div>
        ${exercise ? html`<p>${exercise.task}</p>` : nothing}
        ${desk.pad.element}
        <p id="pad-keys" class="unseen">Control Enter runs it. Escape, then Tab, leaves the editor.</p>
        <div class="row state">
          <p class="muted"><span role="status">${this.state(text)}</span> ${loaded && !loading ? this.outcome() : nothing}</p>
          ${this.sandbox.status.phase === "loading" && loading ? html`<progress aria-label="Starting Python for your code" .value=${this.sandbox.status.fraction}></progress>` : nothing}
          ${loading ? html`<button class="link" @click=${() => this.stop()}>Stop</button>` : html`<button class="link" @click=${() => this.close()}>Close</button>`}
        </div>
        ${desk.warning ? html`<p class="fault" role="alert">${desk.warning}</p>` : nothing}
        ${fault ? faultNote(fault) : nothing}
        ${exercise ? checklist(exercise.claims, loaded?.failures) : nothing}
        ${output((ran?.loaded?.printed ?? "") + this.printed)}
      </div>
    </details>`;
  }

  /** How the reader's runner did, since on a narrow screen the plot is out of sight. */
  private outcome(): string | undefined {
    const own = this.race.reply?.race.result.runs.findLast(
      (run) => idOf(run.optimiser) in this.defaults,
    );
    return own && `${own.label} ${own.summary}.`;
  }

  private state(text: string): string {
    const isRun = this.ran?.code === text;
    if (this.loading) return this.sandbox.status.phase === "live" ? "Running…" : "Starting Python…";
    if (this.desk.isShared && !isRun) return "This shared code runs only when you press Run.";
    if (!this.isRacing && this.fault) return "The others race without it.";
    if (!this.outcome()) return "Press Run to race it.";
    return isRun ? "It is in the race." : "The race has an earlier text. Press Run for this one.";
  }

  private follow(): void {
    const { host } = this.race;
    const code = host.getAttribute("code");
    if (code !== this.attribute) {
      this.attribute = code;
      this.ran = undefined;
      this.isAllowed = false;
      this.printed = "";
      if (code?.trim()) this.desk.receive(code);
    }
    // Whoever opened the editor is about to press Run, but the race itself comes first.
    if (host.hasAttribute("editor") && host.onScreen && host.dataset.state === "live") this.warm();
  }

  private warm(): void {
    if (this.sandbox.status.phase === "idle") this.sandbox.start().catch(() => {}); // Run says why.
  }

  private run(): void {
    const { host } = this.race;
    const ran = { code: this.desk.pad.text };
    if (this.loading && this.ran?.code === ran.code) return;
    // The last text may be stuck, and this one is likely to be its cure.
    if (this.loading && this.sandbox.status.phase === "live") this.sandbox.terminate();
    Object.assign(this, { ran, isAllowed: false, isRacing: false, printed: "" });
    this.show(undefined);
    const loading = this.load(ran).then(async () => {
      host.recompute();
      await host.ready.catch(() => {}); // The figure shows its own problems.
      if (this.loading === loading) this.loading = undefined;
      host.requestUpdate();
    });
    this.loading = loading;
  }

  private async load(ran: { code: string; loaded?: Loaded }): Promise<void> {
    const { host } = this.race;
    const request = () => ({
      optimisers: host.getAttribute("optimisers"),
      defaults: this.defaults,
    });
    try {
      ran.loaded = await this.sandbox.load(ran.code, request);
    } catch (error) {
      if (this.ran === ran && (error as Error).name !== "AbortError")
        this.fail(faultOf(error as Error) ?? { cause: (error as Error).message });
    }
    if (!ran.loaded || this.ran !== ran) return;
    const { optimisers, chosen, defaults } = ran.loaded;
    Object.assign(this, { defaults, attribute: ran.code, isAllowed: true });
    this.race.sections.set("Settings", true);
    host.change({ code: ran.code, optimisers, chosen });
  }

  private fail(fault: Fault): void {
    this.printed = fault.printed || this.printed;
    this.show(fault);
    if (fault.runaway) this.stop();
  }

  private show(fault: Fault | undefined): void {
    this.fault = fault;
    // Its line means nothing in a text that has changed since.
    this.desk.pad.mark(this.ran?.code === this.desk.pad.text ? fault : undefined);
    this.race.host.requestUpdate();
  }

  /** Ending the worker also gives its memory back. */
  private stop(): void {
    this.isAllowed = false;
    this.sandbox.terminate();
    this.race.host.recompute();
  }

  private close(): void {
    const { race } = this;
    const isBuiltIn = (spec: string) =>
      race.reply?.catalogue.optimisers.some(({ id }) => id === idOf(spec));
    const field = { optimisers: race.specs.filter(isBuiltIn).join(" "), chosen: null };
    race.host.change({ editor: null, code: null, ...(this.attribute === null ? {} : field) });
    this.stop();
  }
}
