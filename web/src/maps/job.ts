/** A long computation on arrays that follows a figure: a change cancels it and starts the next. */

import { html, nothing, type TemplateResult } from "lit";
import { arrays, core, type Engine, InputError } from "../engine/engine.ts";
import type { Figure } from "../kit/figure.ts";

/** For this long a job may go on to its first result, so that a moving slider still sees some. */
const GRACE_MS = 200;

/** Python streams results, and between them the share of the work that is done. */
export class Job<Result> {
  private problem?: Error;
  private share = 0;
  private asked?: string;
  private run?: { stop: AbortController; safeUntil: number };

  /** `request` gives nothing while no result is needed. `receive` is told the request, as JSON. */
  constructor(
    private readonly figure: Figure,
    private readonly name: string,
    private readonly request: () => object | undefined,
    private readonly receive: (result: Result, request: string) => void,
  ) {
    const { host } = figure;
    host.addController({ hostUpdated: () => this.follow(), hostDisconnected: () => this.cancel() });
  }

  /** Whether results for the present request are still to come. */
  get isBusy(): boolean {
    const { wanted } = this;
    return wanted !== undefined && (wanted !== this.asked || this.run !== undefined);
  }

  answers(request?: string): boolean {
    return request !== undefined && request === this.wanted;
  }

  /** Progress, or why it failed. */
  status(): TemplateResult | typeof nothing {
    const { problem } = this;
    if (problem && !this.isBusy) {
      const retry = () => {
        this.asked = undefined;
        this.figure.host.requestUpdate();
      };
      return html`<p class="failure" role="alert">${problem.message}
        ${problem instanceof InputError ? nothing : html`<button class="link" @click=${retry}>Retry</button>`}</p>`;
    }
    if (!this.isBusy) return nothing;
    const { phase, fraction } = this.engine.status;
    const [label, share] = phase === "live" ? ["Racing", this.share] : ["Loading NumPy", fraction];
    return html`<label class="working muted">${label} <progress .value=${share}></progress></label>`;
  }

  private get wanted(): string | undefined {
    return JSON.stringify(this.request());
  }

  /** The race's own engine has no NumPy and must stay free for drags. Any other is used as it is. */
  private get engine(): Engine {
    const own = this.figure.engine();
    return own === core ? arrays : own;
  }

  private follow(): void {
    const { host } = this.figure;
    const { wanted } = this;
    if (!host.onScreen || wanted === undefined) this.cancel();
    else if (wanted !== this.asked && host.dataset.state !== "preview") {
      if (performance.now() < (this.run?.safeUntil ?? 0)) return;
      this.cancel();
      this.start(wanted);
    }
  }

  private cancel(): void {
    if (!this.run) return;
    this.run.stop.abort();
    this.run = this.asked = undefined;
  }

  private async start(request: string): Promise<void> {
    const { host } = this.figure;
    const run = { stop: new AbortController(), safeUntil: performance.now() + GRACE_MS };
    const { signal } = run.stop;
    Object.assign(this, { run, asked: request, problem: undefined, share: 0 });
    host.requestUpdate();
    this.engine.watch(() => host.requestUpdate(), signal);
    try {
      const stream = this.engine.stream<Result | number>(this.name, JSON.parse(request), signal);
      for await (const item of stream) {
        if (typeof item === "number") this.share = item;
        else {
          run.safeUntil = 0;
          this.receive(item, request);
        }
        host.requestUpdate();
      }
    } catch (error) {
      if (!signal.aborted) this.problem = error as Error;
    }
    if (this.run === run) this.run = undefined;
    run.stop.abort();
    host.requestUpdate();
  }
}
