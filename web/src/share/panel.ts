/** What Share opens: text to copy, files to save, and the numbers. */

import { css, html, nothing, type TemplateResult } from "lit";
import { core } from "../engine/engine.ts";
import type { Figure, Scene } from "../kit/figure.ts";
import type { Race } from "../race/race.ts";
import type { TrainReply } from "../train/types.ts";
import { isPublic, linkTo, scriptAddress } from "./address.ts";
import { download } from "./download.ts";
import { type Numbers, numbersTable } from "./numbers.ts";
import { png, svg } from "./picture.ts";
import { ask, SETTING_KEYS, sceneOf } from "./subject.ts";
import { video } from "./video.ts";

const LOCAL_LINK = "It opens on this computer. The part from # works after any address of the app.";
const LOCAL_CODE = "To publish it, copy dist/site/ to your host and use that address in the code.";
const OWN_FILE = "It names your data file but does not hold it, so others need their own copy.";

const styles = css`
  .sharing {
    position: absolute; z-index: 5; top: calc(100% + var(--panel-drop, 0px)); right: 0; width: min(31em, 100cqw);
    padding: 0.8em; background: var(--paper); border: 1px solid var(--line); border-radius: 0.6em;
    box-shadow: 0 0.4em 1.6em rgb(0 0 0 / 0.2); outline: 0;
  }
  .sharing.broad { width: min(52em, 100cqw); }
  .sharing .offers { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.2em, 1fr)); width: min(29.3em, 100%); margin-left: auto; gap: 0.4em; }
  .sharing .offers + .offers { border-top: 1px solid var(--line); padding-top: 0.45em; }
  .sharing .offers button { padding: 0; height: 2.3em; }
  .sharing [aria-disabled="true"] { color: var(--muted); cursor: default; }
  .sharing p { overflow-wrap: anywhere; min-height: 1.4em; }
  .sharing p:empty { min-height: 0; margin-top: -0.45em; }
  .sharing textarea {
    width: 100%; height: 6.5em; resize: vertical; padding: 0.4em; color: inherit; background: var(--wash);
    border: 0; border-radius: 0.4em; font: 0.82em / 1.45 ui-monospace, Menlo, Consolas, monospace;
  }
  .sharing .numbers { max-height: min(22em, 55vh); overflow: auto; font-size: 0.9em; white-space: nowrap; }
  .sharing :is(th, td) { text-align: right; }
  .sharing thead th { position: sticky; top: 0; background: var(--paper); }
`;

export class Panel {
  private opening?: AbortController;
  private news = "";
  private copied = "";
  private numbers?: Numbers;
  private isBusy = false;

  constructor(private readonly figure: Figure) {
    figure.host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet as CSSStyleSheet);
  }

  get isOpen(): boolean {
    return this.opening?.signal.aborted === false;
  }

  toggle(): void {
    const { host } = this.figure;
    host.requestUpdate();
    if (this.isOpen) {
      this.opening?.abort();
      return;
    }
    // It may have left the page while this code was on its way.
    if (!host.isConnected) return;
    const opening = new AbortController();
    Object.assign(this, { opening, news: "", copied: "", numbers: undefined });
    const { signal } = opening;
    const closeUnlessWithin = (event: Event) => {
      const tools = this.find(".sharebar");
      if (tools && !event.composedPath().includes(tools)) this.toggle();
    };
    addEventListener("pointerdown", closeUnlessWithin, { signal });
    host.renderRoot.addEventListener("focusin", closeUnlessWithin, { signal });
    host.signal.addEventListener("abort", () => opening.abort(), { signal });
    host.updateComplete.then(() => this.find(".sharing button")?.focus());
  }

  render(): TemplateResult | typeof nothing {
    if (!this.isOpen) return nothing;
    const { figure, numbers } = this;
    const offer = (name: string, act: () => Promise<string>) =>
      html`<button aria-disabled=${this.isBusy} @click=${() => this.run(act)}>${name}</button>`;
    const csv = async () => new Blob([await this.askOfRun<BlobPart>("csv")], { type: "text/csv" });
    const turnTo = (index: number, page: number) => this.run(() => this.tabulate(index, page));
    return html`<div class="sharing stack ${numbers ? "broad" : ""}" role="group" aria-label="Sharing" @keydown=${this}>
      <div class="offers">
        ${offer("Copy link", () => this.copy(this.link(), LOCAL_LINK))}
        ${offer("Copy embed code", () => this.copy(this.snippet(), LOCAL_CODE))}
        ${offer("Copy iframe code", () => this.copy(this.iframe(), LOCAL_CODE))}
        ${offer("Copy Python", () => this.copy(this.askOfRun("python")))}
        ${offer("Show numbers", () => this.tabulate(0, 0))}
      </div>
      <div class="offers">
        ${offer("Save PNG", async () => this.save(await png(figure)))}
        ${offer("Save SVG", async () => this.save(svg(figure)))}
        ${offer("Save CSV", async () => this.save(await csv()))}
        ${figure.host.kind === "race" ? offer("Save video", () => this.film()) : nothing}
      </div>
      <p class="muted" role="status">${this.news}</p>
      ${this.copied ? html`<textarea readonly aria-label="Text to copy" .value=${this.copied} @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}></textarea>` : nothing}
      ${numbers ? numbersTable(numbers, turnTo) : nothing}
    </div>`;
  }

  handleEvent(event: KeyboardEvent): void {
    // Keys in the panel are not the presenter's.
    event.stopPropagation();
    if (event.key !== "Escape") return;
    this.find(".share")?.focus();
    this.toggle();
  }

  private find(selector: string): HTMLElement | null {
    return this.figure.host.renderRoot.querySelector(selector);
  }

  /** One thing at a time. `act` gives the sentence that says how it went. */
  private async run(act: () => Promise<string>): Promise<void> {
    if (this.isBusy) return;
    const { host } = this.figure;
    Object.assign(this, { isBusy: true, news: "Working…" });
    host.requestUpdate();
    this.news = await act().catch((error) => error.message);
    this.isBusy = false;
    host.requestUpdate();
  }

  /** The scene once Python has caught up. If that is refused, the last good one is on show. */
  private async scene(): Promise<Scene> {
    const { host } = this.figure;
    // A training can take minutes, and its scene is known from the start.
    if (host.kind !== "train" || host.dataset.state !== "live") await host.ready.catch(() => {});
    if (!this.figure.reply) throw host.problem;
    return sceneOf(this.figure);
  }

  private async embeddedScene(): Promise<Scene> {
    return { ...(await this.scene()), ...this.figure.host.valuesOf(SETTING_KEYS) };
  }

  private async link(): Promise<string> {
    const { figure } = this;
    return linkTo(figure.host.kind, await ask(figure, "pin", await this.scene()));
  }

  private async snippet(): Promise<string> {
    const scene = await this.embeddedScene();
    // A finished training goes along, as it may have taken minutes.
    const { frame: last } = this.figure.reply as Partial<TrainReply>;
    const frame = last?.result.complete && { ...last, steps: last.steps.map((all) => [...all]) };
    return ask(this.figure, "snippet", scene, { script: scriptAddress(), frame });
  }

  private async iframe(): Promise<string> {
    const { figure } = this;
    const scene = await ask<Scene>(figure, "pin", await this.embeddedScene());
    return ask(figure, "iframe", scene, { address: linkTo(figure.host.kind, scene, true) });
  }

  private async askOfRun<T = string>(name: string, more = {}): Promise<T> {
    const [scene, { host }] = [await this.scene(), this.figure];
    // Python runs a plain race again, which is quicker than reading it back.
    let result = host.kind === "race" && !scene.code ? {} : host.result;
    const engine = this.figure.engine();
    if (host.kind === "race" && engine !== core && name !== "python")
      result = {
        ...(result as object),
        own_columns: await engine.call("share.own_columns", scene),
      };
    return ask<T>(this.figure, name, scene, { result, ...more });
  }

  private async copy(coming: Promise<string>, ifLocal = ""): Promise<string> {
    // Safari lets only the click itself copy, so the clipboard is given a promise of the text.
    const write = async () => {
      const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    };
    const outcome = write().then(
      () => "Copied.",
      () => "This page may not use the clipboard, so copy the text below.",
    );
    Object.assign(this, { copied: await coming, numbers: undefined });
    const hasOwnFile = this.figure.host.kind === "train" && this.figure.shown.data?.includes(".");
    return `${await outcome} ${hasOwnFile ? OWN_FILE : ""} ${isPublic() ? "" : ifLocal}`;
  }

  private save(blob: Blob): string {
    const name = `optim-${this.figure.host.kind}.${blob.type.split(/[/+;]/)[1]}`;
    download(name, blob);
    return `Saved ${name}.`;
  }

  private async film(): Promise<string> {
    this.news = "Recording while the race plays. Closing this panel stops it.";
    return this.save(await video(this.figure as Race, this.opening?.signal as AbortSignal));
  }

  private async tabulate(index: number, page: number): Promise<string> {
    const table = await this.askOfRun<Numbers>("table", { index, page });
    Object.assign(this, { numbers: { ...table, index, page }, copied: "" });
    return `${table.labels[index]}: page ${page + 1} of ${table.pages}, in the table below.`;
  }
}
