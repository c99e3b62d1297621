/** Which text is in the editor: a starter, code from the page or a link, or one of the reader's. */

import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { textOf } from "../kit/controls.ts";
import { download } from "../share/download.ts";
import {
  type Draft,
  deleteDraft,
  drafts,
  noteOpen,
  openBeforeReload,
  saveDraft,
} from "./drafts.ts";
import { Pad } from "./pad.ts";

export interface Sheet {
  name: string;
  text: string;
}

/** The reply of `show` in `optim_py/views/own.py`. */
export interface Starters {
  template: Sheet;
  built_in: Sheet[];
  exercises: (Sheet & { heading: string; task: string; claims: string[] })[];
  limit: number;
}

const SHARED = "Shared code";

/** Nothing is ever overwritten: the first edit of any other text makes a new draft of it. */
export class Desk {
  readonly pad: Pad;
  /** What the reader should know about their text. */
  warning = "";
  private sheet: Sheet;
  private shared?: Sheet;
  private saved = drafts();
  /** Texts that storage refused. They last as long as the page. */
  private readonly unsaved: Sheet[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly starters: Starters,
    private readonly changed: (isAnotherText: boolean) => void,
    run: () => void,
  ) {
    this.pad = new Pad(host.shadowRoot as ShadowRoot, () => this.edited(), run);
    this.sheet = this.saved[0] ?? starters.template;
    this.pad.open(this.sheet.text);
  }

  /** Whether it shows code that came from elsewhere, as it came. */
  get isShared(): boolean {
    return this.sheet === this.shared;
  }

  /** Code from the page or a link. A reload brings it again, and must not hide later edits. */
  receive(text: string): void {
    this.shared = { name: SHARED, text };
    const name = openBeforeReload(text);
    const mine = this.saved.find((draft) => (name ? draft.name === name : draft.text === text));
    this.open(mine ?? this.shared);
  }

  menu(): TemplateResult {
    const { template, built_in, exercises } = this.starters;
    const groups = Object.entries({
      "Your texts": [...this.unsaved, ...this.saved],
      "Start from": [...(this.shared ? [this.shared] : []), template],
      Exercises: exercises,
      "Built-in source": built_in,
    }).filter(([, sheets]) => sheets.length);
    const all = groups.flatMap(([, sheets]) => sheets);
    const pick = (event: Event) => {
      this.open(all[Number(textOf(event))]);
      if (this.draft) this.keep(this.sheet.name); // So that a reload comes back to it.
    };
    const option = (sheet: Sheet) =>
      html`<option value=${all.indexOf(sheet)} .selected=${sheet === this.sheet}>${sheet.name}</option>`;
    return html`<select aria-label="Text to edit" @change=${pick}>
      ${groups.map(([label, sheets]) => html`<optgroup label=${label}>${repeat(sheets, (sheet) => sheet, option)}</optgroup>`)}
    </select>`;
  }

  fileButtons(): TemplateResult {
    const browse = ({ target }: Event) =>
      ((target as HTMLElement).nextElementSibling as HTMLInputElement).click();
    return html`<button class="link" @click=${browse}>Open .py</button>
      <input type="file" accept=".py,text/*" aria-label="Python file" hidden @change=${(event: Event) => this.read(event.target as HTMLInputElement)}>
      <button class="link" @click=${() => this.save()}>Save .py</button>
      ${this.draft ? html`<button class="link" @click=${() => this.discard()}>Delete</button>` : nothing}`;
  }

  private get draft(): Draft | undefined {
    return this.saved.find((draft) => draft === this.sheet);
  }

  private open(sheet: Sheet): void {
    this.sheet = sheet;
    this.warning = "";
    this.pad.open(sheet.text);
    if ("task" in sheet) this.pad.reveal(sheet.text.length); // The work is at the end.
    this.changed(true);
  }

  private edited(): void {
    const { name } = this.sheet;
    const isMine = this.draft || this.unsaved.includes(this.sheet);
    this.keep(isMine ? name : this.sheet === this.starters.template ? "Mine" : `${name}, edited`);
    this.changed(false);
  }

  private keep(name: string): void {
    const { text } = this.pad;
    const kept = saveDraft(text, name, this.draft);
    if (this.unsaved.includes(this.sheet)) this.unsaved.splice(this.unsaved.indexOf(this.sheet), 1);
    this.saved = drafts();
    this.sheet = this.saved.find((draft) => draft.name === kept?.name) ?? { name, text };
    this.warning = kept ? "" : "This browser will not store your text. Keep it with Save .py.";
    if (!kept) this.unsaved.unshift(this.sheet);
    for (const code of [this.shared?.text, this.host.getAttribute("code")])
      if (kept && code) noteOpen(code, kept);
  }

  private async read(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    const { limit } = this.starters;
    // A character takes four bytes at most, so a huge file is refused without being read.
    const text = (await file.slice(0, 4 * limit + 4).text()).replace(/\r\n?/g, "\n");
    input.value = "";
    if (text.length > limit || text.includes("\0")) {
      this.warning = `${file.name} is not Python text of at most ${limit.toLocaleString("en")} characters.`;
      return this.changed(false);
    }
    this.open(this.saved.find((draft) => draft.text === text) ?? { name: file.name, text });
    this.keep(this.sheet.name);
  }

  private save(): void {
    const { text } = this.pad;
    const stem = [...text.matchAll(/^class (\w+)/gm)].at(-1)?.[1].toLowerCase() ?? "optimiser";
    download(`${stem}.py`, new Blob([text], { type: "text/x-python" }));
  }

  private discard(): void {
    const { draft } = this;
    if (!draft || !confirm(`Delete “${draft.name}” from this browser?`)) return;
    deleteDraft(draft);
    this.saved = drafts();
    this.open(this.saved[0] ?? this.starters.template);
  }
}
