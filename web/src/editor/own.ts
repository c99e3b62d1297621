/** All that the race's first picture carries of the editor. The rest is fetched when it opens. */

import { html, nothing, type TemplateResult } from "lit";
import { InputError } from "../engine/engine.ts";
import type { Race } from "../race/race.ts";
import type { Bench } from "./bench.ts";

export class Own {
  bench?: Bench;
  private fetching?: Promise<void>;

  constructor(private readonly race: Race) {}

  private get isOpen(): boolean {
    return ["editor", "code"].some((name) => this.race.host.hasAttribute(name));
  }

  panel(): TemplateResult | undefined {
    const { host } = this.race;
    if (!this.isOpen) return undefined;
    this.fetching ??= import("./bench.ts")
      .then(async ({ openBench }) => {
        this.bench = await openBench(this.race);
      })
      .catch((error) => {
        host.problem = new InputError(`The editor could not be loaded. ${error.message}`);
      })
      .then(() => host.requestUpdate());
    return html`<div class="own">${this.bench?.render()}</div>`;
  }

  invitation(): unknown {
    const { host } = this.race;
    if (this.isOpen || !host.shows("editor")) return nothing;
    return html`<button class="link" @click=${() => host.change({ editor: "" })}>Write your own optimiser</button>`;
  }
}
