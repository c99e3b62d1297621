/** Controls generated from what Python declares (`parameters.describe`). Python checks the values. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { typed } from "./format.ts";

export interface Parameter {
  key: string;
  symbol?: string;
  meaning?: string;
  slider?: [number, number];
  log?: boolean;
  whole?: boolean;
  options?: string[];
  only_with?: [string, string];
}

export type Settings = Record<string, number | string>;

export const textOf = (event: Event): string => (event.target as HTMLInputElement).value;

const NOTCHES = 200;

/** A text field that sends on Enter or blur, and is left alone while someone types in it. */
export function field(label: string, value: string, send: (text: string) => void): TemplateResult {
  const commit = (event: Event) => {
    send(textOf(event));
    // Back to the value in force: the new one replaces it unless Python refuses it.
    (event.target as HTMLInputElement).value = value;
  };
  return html`<input type="text" aria-label=${label} autocomplete="off" spellcheck="false" .value=${value} @change=${commit}>`;
}

/** A slider with a typed value, or a menu. */
export function control(
  { key, symbol, meaning, slider, log, whole, options }: Parameter,
  value: number | string,
  send: (text: string) => void,
): TemplateResult {
  const name = [symbol, meaning].filter(Boolean).join(" ") || key;
  if (!slider) {
    return html`<label class="setting"><span>${name}</span>
      <select @change=${(event: Event) => send(textOf(event))}>
        ${options?.map((option) => html`<option .selected=${live(option === value)}>${option}</option>`)}
      </select></label>`;
  }
  const [low, high] = log ? slider.map(Math.log) : slider;
  const notches = whole && !log ? high - low : NOTCHES;
  const share = ((log ? Math.log(+value) : +value) - low) / (high - low);
  const slide = (event: Event) => {
    const along = low + ((high - low) * +textOf(event)) / notches;
    const number = log ? Math.exp(along) : along;
    // Whole numbers round away from the old value, or an arrow key could not leave it.
    send(
      whole
        ? `${Math[number > +value ? "ceil" : "floor"](+typed(number))}`
        : typed(number, log ? 3 : 4),
    );
  };
  return html`<div class="setting">
    <span>${symbol ? html`<var>${symbol}</var> ` : nothing}${meaning ?? (symbol ? nothing : key)}</span>
    <input type="range" aria-label=${name} aria-valuetext=${value} min="0" max=${notches} .value=${`${Math.round(Math.max(0, share || 0) * notches)}`} @input=${slide}>
    ${field(`${name}, typed`, `${value}`, send)}
  </div>`;
}

/** A control for each parameter that matters under `settings`. */
export function controls(
  parameters: Parameter[],
  settings: Settings,
  send: (key: string, text: string) => void,
): TemplateResult[] {
  return parameters
    .filter(({ only_with: need }) => !need || settings[need[0]] === need[1])
    .map((entry) => control(entry, settings[entry.key], (text) => send(entry.key, text)));
}

/** One of a few, all in sight. */
export function switcher(
  label: string,
  options: readonly string[],
  value: string,
  send: (option: string) => void,
): TemplateResult {
  return html`<div class="switcher" role="radiogroup" aria-label=${label}>
    ${options.map(
      (option) =>
        html`<label><input type="radio" name=${label} .checked=${live(option === value)} @change=${() => send(option)}>${option}</label>`,
    )}
  </div>`;
}
