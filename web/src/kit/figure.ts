import { type CSSResult, nothing, type TemplateResult } from "lit";
import { core, type Engine } from "../engine/engine.ts";
import type { FigureElement } from "./element.ts";
import { Sections } from "./sections.ts";

/** The attributes that describe what a figure shows. Python reads them; the page only carries them. */
export type Scene = Record<string, string>;
export type Patch = Record<string, string | null>;

/** One kind of figure. Its `FigureElement` feeds it replies from `optim_py/views/<name>.py`. */
export abstract class Figure<Reply = unknown> {
  /** The attributes that are sent to Python. A change to one asks for a new reply. */
  abstract readonly keys: readonly string[];
  /** Attributes that change only the look, and belong in a link or snippet all the same. */
  readonly lookKeys: readonly string[] = [];
  abstract readonly styles: CSSResult;
  reply?: Reply;
  /** The scene of `reply`. The element's own may be ahead of it, or refused. */
  shown: Scene = {};

  readonly sections: Sections;

  constructor(readonly host: FigureElement) {
    this.sections = new Sections(host);
  }

  /** Called before there is a reply too, and must take the same room then. */
  abstract render(): TemplateResult;

  /** The element's `result`. */
  abstract result(): unknown;

  /** What is drawn, in a sentence or two: it is announced, and serves as alt text. */
  abstract summary(): string;

  /** An attribute that Python has yet to answer. The controls show it, so that they never lag. */
  pending(key: string): string | undefined {
    const text = this.host.getAttribute(key);
    return text === null || text === this.shown[key] || this.host.isRefused ? undefined : text;
  }

  compute(scene: Scene): Promise<Reply> {
    return this.engine().call(`${this.host.kind}.show`, scene);
  }

  engine(): Engine {
    return core;
  }

  /** Shows what it can of a scene that has no preview, while Python loads. */
  anticipate(_scene: Scene): void {}

  adopt(reply: Reply, _isPreview: boolean): void {
    this.reply = reply;
  }

  /** `content`, if the `controls` attribute lets this part show. */
  protected part(name: string, content: () => unknown): unknown {
    return this.host.shows(name) ? content() : nothing;
  }

  /** A part that folds away. It takes its room before there is a reply. */
  protected section(
    name: string,
    title: string,
    openIfWide: boolean,
    content: (reply: Reply) => unknown,
  ): unknown {
    // Below the plot it starts closed, so that nothing on the page moves when the content arrives.
    const startsOpen = () => openIfWide && this.sections.isWide;
    return this.part(name, () =>
      this.sections.render(title, startsOpen, () => this.reply && content(this.reply)),
    );
  }
}
