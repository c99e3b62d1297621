/** Share and Present. What lies behind each is fetched when it is first pressed. */

import { html, nothing, type TemplateResult } from "lit";
import type { FigureElement } from "../kit/element.ts";
import type { Figure } from "../kit/figure.ts";
import type { Panel } from "./panel.ts";
import type { Presenter } from "./presenter.ts";

export class Tools {
  private panel?: Panel;
  private presenter?: Presenter;

  constructor(private readonly host: FigureElement) {}

  render(): TemplateResult | typeof nothing {
    const { host, panel, presenter } = this;
    const [shares, presents] = [host.shows("share"), host.shows("present")];
    if (!shares && !presents) return nothing;
    const share = this.press(async (figure) => {
      const { Panel } = await import("./panel.ts");
      this.panel ??= new Panel(figure);
      this.panel.toggle();
    });
    const present = this.press(async (figure) => {
      const { Presenter } = await import("./presenter.ts");
      this.presenter ??= new Presenter(figure);
      this.presenter.toggle();
    });
    return html`<div class="sharebar" part="tools">
      ${presenter?.render()}
      <button class="link share" ?hidden=${!shares} aria-expanded=${!!panel?.isOpen} @click=${share}>Share</button>
      ${panel?.render()}
      <button class="link" ?hidden=${!presents} @click=${present}>${presenter?.isOn ? "Leave" : "Present"}</button>
    </div>`;
  }

  private press(act: (figure: Figure) => Promise<void>): () => Promise<void> {
    const { host } = this;
    return async () => {
      if (host.figure) await act(host.figure).catch((error) => host.warn(error.message));
      host.requestUpdate();
    };
  }
}
