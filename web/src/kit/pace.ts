import type { ReactiveControllerHost } from "lit";

/** Nobody reads numbers that change more often than this. */
const WORDS_MS = 160;

/**
 * Keeps the first frame, and those of a drag, for the picture. While it `holds`, a figure leaves its
 * words and its unseen charts as they are. During a drag they catch up several times a second.
 */
export class Pace {
  holds = false;
  private drag?: AbortController;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly host: HTMLElement & ReactiveControllerHost) {
    host.addEventListener("pointerdown", () => this.grip(), true);
  }

  /** Call when a reply arrives. */
  follow(): void {
    if (!this.drag || this.holds) return;
    this.holds = true;
    this.timer = setTimeout(() => this.release(), WORDS_MS);
  }

  /** Holds until the next frame is on the screen. */
  async holdFrame(): Promise<void> {
    this.holds = true;
    await new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      setTimeout(done, 100); // A hidden page has no frames.
    });
    this.release();
  }

  release(): void {
    clearTimeout(this.timer);
    if (this.holds) this.host.requestUpdate();
    this.holds = false;
  }

  private grip(): void {
    this.drag?.abort();
    this.drag = new AbortController();
    const { signal } = this.drag;
    const end = () => {
      this.drag?.abort();
      this.drag = undefined;
      this.release();
    };
    // The pointer may be let go anywhere.
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, end, { capture: true, signal });
  }
}
