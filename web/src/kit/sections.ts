import { html, nothing, type TemplateResult } from "lit";
import type { FigureElement } from "./element.ts";

/** From this width up, a figure has a column beside its plot. Style sheets use the same number. */
const WIDE = 900;

/** Parts that are one click away. A closed one is not rendered, so it costs a drag nothing. */
export class Sections {
  private readonly opened = new Map<string, boolean>();

  constructor(private readonly host: FigureElement) {}

  get isWide(): boolean {
    return this.host.clientWidth >= WIDE;
  }

  isOpen(title: string): boolean {
    return this.opened.get(title) ?? false;
  }

  set(title: string, open: boolean): void {
    this.opened.set(title, open);
    this.host.requestUpdate();
  }

  /** `startsOpen` is asked only once, as it may measure the page. */
  render(title: string, startsOpen: () => boolean, content: () => unknown): TemplateResult {
    if (!this.opened.has(title)) this.opened.set(title, startsOpen());
    const toggle = (event: Event) => this.set(title, (event.target as HTMLDetailsElement).open);
    return html`<details ?open=${this.isOpen(title)} @toggle=${toggle}>
      <summary>${title}</summary>${this.isOpen(title) ? content() : nothing}
    </details>`;
  }
}
