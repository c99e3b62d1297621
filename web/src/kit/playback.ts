import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { FigureElement } from "./element.ts";
import { clamp } from "./format.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = (): boolean => stillness.matches;

/** The one cursor of a figure. It asks for animation frames only while it plays on screen. */
export class Playback {
  length = 0;
  playing = false;
  speed = 1;
  /** Steps a second at speed 1. By default, a long run takes 15 seconds. */
  pace?: number;
  onEnd?: () => void;
  /** Past the end means "the end", however the length changes. */
  private position = Infinity;
  private frame = 0;
  private readonly mirrored = { text: null as string | null, playing: false };

  constructor(private readonly host: FigureElement) {
    host.addController({
      hostUpdated: () => this.schedule(),
      hostDisconnected: () => this.pause(),
    });
  }

  /** From 0 to `length`; fractional while playing. */
  get cursor(): number {
    return Math.min(reducedMotion() ? Math.floor(this.position) : this.position, this.length);
  }

  get step(): number {
    return Math.floor(this.cursor);
  }

  play(): void {
    if (this.position >= this.length) this.position = 0;
    this.playing = true;
    this.host.requestUpdate();
  }

  pause(): void {
    this.seek(Math.floor(this.position));
  }

  seek(step: number): void {
    this.position = step >= this.length ? Infinity : Math.max(0, step);
    this.playing = false;
    this.host.requestUpdate();
  }

  /** One step on; from the end, the first step. */
  advance(): void {
    this.seek(this.step >= this.length ? 1 : this.step + 1);
  }

  /** Keeps the cursor and the attributes `step` and `playing` alike, whichever has moved. */
  mirror(): void {
    const { host, mirrored } = this;
    const [text, isWanted] = [host.getAttribute("step"), host.hasAttribute("playing")];
    const step = Number.parseInt(text ?? "", 10);
    if (text !== mirrored.text) this.seek(Number.isNaN(step) ? Infinity : step);
    if (text !== mirrored.text || isWanted !== mirrored.playing) {
      if (isWanted && !reducedMotion()) this.play();
      else this.pause();
    }
    mirrored.playing = host.toggleAttribute("playing", this.playing);
    mirrored.text = this.playing || this.step >= this.length ? null : `${this.step}`;
    if (!mirrored.text) host.removeAttribute("step");
    else if (mirrored.text !== text) host.setAttribute("step", mirrored.text);
  }

  /** Play, Step, Reset, the scrubber and the speed. */
  controls(): TemplateResult {
    const value = (event: Event) => +(event.target as HTMLInputElement).value;
    return html`<div class="transport">
      <button class="primary" @click=${() => (this.playing ? this.pause() : this.play())}>${this.playing ? "Pause" : "Play"}</button>
      <button @click=${() => this.advance()}>Step</button>
      <button @click=${() => this.seek(0)}>Reset</button>
      <input type="range" aria-label="Scrubber" aria-valuetext="step ${this.step} of ${this.length}" min="0" max=${this.length} .value=${live(`${this.step}`)} @input=${(event: Event) => this.seek(value(event))}>
      <span class="count">${this.step} / ${this.length}</span>
      <select aria-label="Speed" @change=${(event: Event) => {
        this.speed = value(event);
      }}>
        ${SPEEDS.map((speed) => html`<option value=${speed} ?selected=${speed === this.speed}>${speed}×</option>`)}
      </select>
    </div>`;
  }

  private last?: number;

  private schedule(): void {
    if (!this.playing || !this.host.onScreen) this.last = undefined;
    else this.frame ||= requestAnimationFrame((now) => this.tick(now));
  }

  private tick(now: number): void {
    this.frame = 0;
    if (!this.playing) return;
    const seconds = clamp((now - (this.last ?? now)) / 1000, 0, 0.25);
    this.last = now;
    this.position += seconds * this.speed * (this.pace ?? Math.max(12, this.length / 15));
    if (this.position >= this.length) {
      this.seek(Infinity);
      this.onEnd?.();
    }
    this.host.requestUpdate();
  }
}
