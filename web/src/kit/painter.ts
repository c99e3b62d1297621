/** Every figure draws through a `Painter`, so one piece of code serves the canvas and exports. */

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Theme {
  ink: string;
  paper: string;
  muted: string;
  accent: string;
  font: string;
  dark: boolean;
  /** Multiplies the size of type, lines and markers. */
  scale: number;
  /** In a saved picture, which must not invite a drag. */
  isSaved?: boolean;
}

export interface Style {
  stroke?: string;
  /** Fills follow the even-odd rule. */
  fill?: string;
  width?: number;
  dash?: readonly number[];
  opacity?: number;
}

export interface TextStyle {
  fill?: string;
  /** Before scaling; 11 by default. */
  size?: number;
  bold?: boolean;
  align?: "start" | "center" | "end";
  /** An outline in the paper's colour, for text that lies over lines. */
  halo?: boolean;
}

/** Scale x, scale y, shift x, shift y. Line widths are not scaled by it. */
export type Placement = readonly [number, number, number, number];

/** Lengths are CSS pixels. Line widths, dashes and type are multiplied by `theme.scale`. */
export interface Painter {
  readonly width: number;
  readonly height: number;
  readonly theme: Theme;
  /** Through x₀, y₀, x₁, y₁, …; a NaN pair lifts the pen. */
  line(points: ArrayLike<number>, style: Style): void;
  /** An SVG path. */
  path(data: string, style: Style, placement?: Placement): void;
  /** Centred vertically on `y`. */
  text(text: string, x: number, y: number, style?: TextStyle): void;
  measure(text: string, style?: TextStyle): number;
  /** Stretched over `box` without smoothing. */
  image(source: HTMLCanvasElement, box: Box, opacity?: number): void;
  clip(box: Box, draw: () => void): void;
}

export type Drawing = (painter: Painter) => void;

export const fontOf = (theme: Theme, { size = 11, bold }: TextStyle = {}): string =>
  `${bold ? 600 : 400} ${size * theme.scale}px ${theme.font}`;

export const rectangle = ({ left, top, width, height }: Box): string =>
  `M${left} ${top}h${width}v${height}h${-width}z`;

export const holds = ({ left, top, width, height }: Box, [x, y]: readonly number[]): boolean =>
  x >= left && x <= left + width && y >= top && y <= top + height;

export class CanvasPainter implements Painter {
  private font = "";

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly width: number,
    readonly height: number,
    readonly theme: Theme,
  ) {
    context.lineJoin = context.lineCap = "round";
    context.textBaseline = "middle";
  }

  line(points: ArrayLike<number>, style: Style): void {
    const path = new Path2D();
    let lifted = true;
    for (let i = 0; i < points.length; i += 2) {
      const gap = Number.isNaN(points[i] + points[i + 1]);
      if (!gap) path[lifted ? "moveTo" : "lineTo"](points[i], points[i + 1]);
      lifted = gap;
    }
    this.paint(path, style);
  }

  path(data: string, style: Style, placement?: Placement): void {
    let path = new Path2D(data);
    if (placement) {
      const [a, d, e, f] = placement;
      const placed = new Path2D();
      placed.addPath(path, { a, d, e, f });
      path = placed;
    }
    this.paint(path, style);
  }

  text(text: string, x: number, y: number, style: TextStyle = {}): void {
    const { context, theme } = this;
    this.useFont(style);
    context.textAlign = style.align ?? "start";
    context.globalAlpha = 1;
    if (style.halo) {
      context.setLineDash([]);
      context.strokeStyle = theme.paper;
      context.lineWidth = 3.5 * theme.scale;
      context.strokeText(text, x, y);
    }
    context.fillStyle = style.fill ?? theme.muted;
    context.fillText(text, x, y);
  }

  measure(text: string, style?: TextStyle): number {
    this.useFont(style);
    return this.context.measureText(text).width;
  }

  image(source: HTMLCanvasElement, box: Box, opacity = 1): void {
    this.context.globalAlpha = opacity;
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(source, box.left, box.top, box.width, box.height);
  }

  clip(box: Box, draw: () => void): void {
    this.context.save();
    this.context.clip(new Path2D(rectangle(box)));
    draw();
    this.context.restore();
    this.font = "";
  }

  /** Setting a canvas's font is slow even when it is the same, as it brings styles up to date. */
  private useFont(style?: TextStyle): void {
    const font = fontOf(this.theme, style);
    if (font !== this.font) this.context.font = this.font = font;
  }

  private paint(path: Path2D, { fill, stroke, width = 1, dash = [], opacity = 1 }: Style): void {
    const { context, theme } = this;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path, "evenodd");
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width * theme.scale;
      context.setLineDash(dash.map((length) => length * theme.scale));
      context.stroke(path);
    }
  }
}
