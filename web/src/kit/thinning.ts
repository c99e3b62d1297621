/** Long runs drawn quickly: only the segments that add something to the picture are kept. */

const WELL_OFF_SCREEN = 20000;
const MOST_POINTS = 1500;

export class ThinLine {
  /** x₀, y₀, x₁, y₁, …, with NaN pairs where the pen lifts. */
  readonly pixels: number[] = [];
  private readonly steps: number[] = [];

  /** `x` and `y` give the pixel of each of `count` steps; NaN leaves a gap. */
  constructor(
    readonly count: number,
    private readonly x: (step: number) => number,
    private readonly y: (step: number) => number,
  ) {
    // A run that rattles about for thousands of steps is matched against itself more coarsely.
    for (let grain = 0.5; !this.trace(grain); grain *= 4);
  }

  /** The pixel at a step, which may lie between two. */
  at(step: number): [number, number] {
    const whole = Math.min(Math.floor(step), this.count - 1);
    const share = whole < this.count - 1 ? step - whole : 0;
    const between = (of: (step: number) => number) =>
      share ? of(whole) + share * (of(whole + 1) - of(whole)) : of(whole);
    return tame(between(this.x), between(this.y));
  }

  /** The line as far as `step`. */
  upTo(step: number): number[] {
    const ahead = this.steps.findIndex((kept) => kept > step);
    if (ahead < 0) return this.pixels;
    const joined = !Number.isNaN(this.pixels[2 * ahead]);
    return this.pixels.slice(0, 2 * ahead).concat(joined ? this.at(step) : []);
  }

  private trace(grain: number): boolean {
    const { pixels, steps, count } = this;
    pixels.length = steps.length = 0;
    const drawn = new Set<number>();
    const near = Math.min(grain, 2);
    let [lastX, lastY, lastCell, lifted] = [NaN, NaN, 0, false];
    const keep = (x: number, y: number, step: number) => {
      pixels.push(...tame(x, y));
      steps.push(step);
    };
    for (let step = 0; step < count; step++) {
      const x = this.x(step);
      const y = this.y(step);
      if (Math.abs(x - lastX) < near && Math.abs(y - lastY) < near) continue;
      const cell = (Math.round(x / grain) & 4095) * 4096 + (Math.round(y / grain) & 4095);
      const segment = lastCell * 2 ** 24 + cell;
      const stays = lastCell === cell && !lifted;
      if (step && !stays && drawn.has(segment)) lifted = true;
      else {
        if (lifted) {
          keep(NaN, NaN, step - 1);
          keep(lastX, lastY, step - 1);
        }
        keep(x, y, step);
        drawn.add(segment);
        lifted = false;
        if (steps.length > MOST_POINTS && grain < 30) return false;
      }
      lastX = x;
      lastY = y;
      lastCell = cell;
    }
    return true;
  }
}

/** Canvases drop lines that end astronomically far away, so pull those in along their direction. */
function tame(x: number, y: number): [number, number] {
  const pull = Math.min(1, WELL_OFF_SCREEN / Math.max(Math.abs(x), Math.abs(y)));
  return [x * pull, y * pull];
}
