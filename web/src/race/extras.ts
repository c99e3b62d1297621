/** The map and the sweep of a race. The code of each is fetched when its attribute is first set. */

import { html, nothing, type TemplateResult } from "lit";
import { InputError } from "../engine/engine.ts";
import type { MapLayer } from "../maps/layer.ts";
import type { SweepPanel } from "../sweep/panel.ts";
import type { PlotContent } from "./plot.ts";
import type { Race } from "./race.ts";

export class Extras {
  map?: MapLayer;
  private sweep?: SweepPanel;
  private readonly fetched = new Set<string>();

  constructor(private readonly race: Race) {}

  /** Call on each render. Gives the plot's underlay. */
  follow(): PlotContent["underlay"] {
    const { race } = this;
    const { reply, shown: scene } = race;
    const kind = this.attribute("map", async () => {
      this.map = new (await import("../maps/layer.ts")).MapLayer(race, race.plot);
    });
    this.attribute("sweep", async () => {
      this.sweep = new (await import("../sweep/panel.ts")).SweepPanel(race);
    });
    if (kind === null || !reply) return this.map?.follow();
    const chosen = reply.detail?.index ?? 0;
    return this.map?.follow({ kind, scene, runners: reply.race.result.runs, chosen });
  }

  /** Goes in the stage. */
  overlay(): unknown[] {
    const { host, reply } = this.race;
    const isOn = host.hasAttribute("map");
    const button = html`<button class="map-switch" title="Who wins from where" aria-pressed=${isOn}
      @click=${() => this.toggle("map", "winner")}>Map</button>`;
    return [reply && host.shows("map") ? button : nothing, this.map?.tip()];
  }

  legend(): unknown {
    const { host } = this.race;
    return this.map?.legend(({ map, chosen }) =>
      map ? host.setAttribute("map", map) : host.change({ chosen }),
    );
  }

  section(): TemplateResult {
    const { host } = this.race;
    const isOn = host.hasAttribute("sweep");
    const toggle = ({ target }: Event) => {
      if ((target as HTMLDetailsElement).open !== isOn) this.toggle("sweep", "rate");
    };
    return html`<details ?open=${isOn} @toggle=${toggle}>
      <summary>Sweep</summary>${isOn ? this.sweep?.render() : nothing}
    </details>`;
  }

  private toggle(name: string, value: string): void {
    const { host } = this.race;
    if (host.toggleAttribute(name)) host.setAttribute(name, value);
  }

  private attribute(name: string, fetch: () => Promise<void>): string | null {
    const { host } = this.race;
    const value = host.getAttribute(name);
    if (value === null) return null;
    if (!this.fetched.has(name)) {
      this.fetched.add(name);
      fetch()
        .catch((error) => {
          host.problem = new InputError(`The ${name} could not be loaded. ${error.message}`);
        })
        .then(() => host.requestUpdate());
    }
    return value;
  }
}
