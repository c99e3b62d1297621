import {
  type Box,
  fontOf,
  type Painter,
  type Placement,
  type Style,
  type TextStyle,
  type Theme,
} from "../kit/painter.ts";

type Attributes = Record<string, string | number | undefined>;

const ANCHORS = { start: undefined, center: "middle", end: "end" };
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const short = (value: number) => +value.toFixed(2);

export function node(name: string, attributes: Attributes, parent?: Element): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(key, `${value}`);
  }
  parent?.append(made);
  return made;
}

/** Editors and converters know rgb() but few of the newer ways to write a colour. */
function plain(colour?: string): string | undefined {
  if (!colour || /^(#|rgb)/.test(colour)) return colour;
  ruler.fillStyle = colour;
  ruler.clearRect(0, 0, 1, 1);
  ruler.fillRect(0, 0, 1, 1);
  return `rgb(${ruler.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
}

/** Adds real lines and text to an SVG element. */
export class SvgPainter implements Painter {
  constructor(
    private group: Element,
    readonly width: number,
    readonly height: number,
    readonly theme: Theme,
  ) {}

  line(points: ArrayLike<number>, style: Style): void {
    const parts = [];
    let lifted = true;
    for (let i = 0; i < points.length; i += 2) {
      const gap = !Number.isFinite(points[i] + points[i + 1]);
      if (!gap) parts.push(`${lifted ? "M" : "L"}${short(points[i])} ${short(points[i + 1])}`);
      lifted = gap;
    }
    this.path(parts.join(""), style);
  }

  path(data: string, style: Style, placement?: Placement): void {
    // A canvas passes over what is not finite, where an SVG would be in error.
    if (!data || /NaN|Infinity/.test(`${data}${placement}`)) return;
    const { fill, stroke, width = 1, dash = [], opacity } = style;
    const { scale } = this.theme;
    const [a, d, e, f] = placement ?? [1, 1, 0, 0];
    // `vector-effect` would keep the width too, but also when the whole picture is enlarged.
    const unit = scale / (Math.sqrt(Math.abs(a * d)) || 1);
    const pen = stroke && {
      stroke: plain(stroke),
      "stroke-width": +(width * unit).toPrecision(3),
      "stroke-dasharray": dash.map((length) => length * unit).join(" ") || undefined,
    };
    const transform = placement && `matrix(${a} 0 0 ${d} ${short(e)} ${short(f)})`;
    node("path", { d: data, transform, fill: plain(fill), opacity, ...pen }, this.group);
  }

  text(text: string, x: number, y: number, style: TextStyle = {}): void {
    if (!Number.isFinite(x + y)) return;
    const { theme } = this;
    const size = (style.size ?? 11) * theme.scale;
    const type = {
      x: short(x),
      // Not every program knows `dominant-baseline`.
      y: short(y + 0.3 * size),
      "font-size": short(size),
      "font-weight": style.bold ? 600 : undefined,
      "text-anchor": ANCHORS[style.align ?? "start"],
      fill: plain(style.fill ?? theme.muted),
    };
    const halo = style.halo && {
      stroke: plain(theme.paper),
      "stroke-width": 3.5 * theme.scale,
      "paint-order": "stroke",
    };
    node("text", { ...type, ...halo }, this.group).textContent = text;
  }

  measure(text: string, style?: TextStyle): number {
    ruler.font = fontOf(this.theme, style);
    return ruler.measureText(text).width;
  }

  image(source: HTMLCanvasElement, { left, top, width, height }: Box, opacity = 1): void {
    const look = { opacity, preserveAspectRatio: "none", "image-rendering": "pixelated" };
    node(
      "image",
      { x: left, y: top, width, height, href: source.toDataURL(), ...look },
      this.group,
    );
  }

  clip({ left, top, width, height }: Box, draw: () => void): void {
    const outer = this.group;
    // A nested picture shows only what lies in its own box.
    const viewBox = `${left} ${top} ${width} ${height}`;
    this.group = node("svg", { x: left, y: top, width, height, viewBox }, outer);
    draw();
    this.group = outer;
  }
}
