/** A figure's charts as one picture, drawn again by the code that draws them on screen. */

import type { OptimCanvas } from "../kit/canvas.ts";
import type { Figure } from "../kit/figure.ts";
import {
  type Box,
  CanvasPainter,
  type Drawing,
  type Painter,
  rectangle,
  type Theme,
} from "../kit/painter.ts";
import { node, SvgPainter } from "./svg.ts";

const MARGIN = 12;
const LEAST_PNG_WIDTH = 2000;

export interface Layer extends Box {
  draw: Drawing;
}

export interface Picture {
  width: number;
  height: number;
  theme: Theme;
  layers: Layer[];
}

/** The charts and legends within `root`, in a figure inside it too. */
function partsIn(root: ParentNode): OptimCanvas[] {
  return [...root.querySelectorAll<OptimCanvas>("optim-canvas, .map-key ul, optim-race")]
    .flatMap((found) => (found.shadowRoot ? partsIn(found.shadowRoot) : [found]))
    .filter((part) => part.offsetWidth && (part.draw || part.matches("ul")));
}

/** A map's legend is a list in the page, which says where each entry goes. */
function drawLegend(painter: Painter, list: Element): void {
  const corner = list.getBoundingClientRect();
  for (const swatch of list.querySelectorAll("i")) {
    const { left, top, width, height } = swatch.getBoundingClientRect();
    const box = { left: left - corner.left, top: top - corner.top, width, height };
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(swatch);
    const fill = backgroundImage.match(/rgb\(.*?\)/)?.[0] ?? backgroundColor;
    painter.path(rectangle(box), { fill, opacity: +opacity, stroke: painter.theme.muted });
    const words = swatch.parentElement?.textContent ?? "";
    const style = { fill: painter.theme.ink, size: 12 };
    painter.text(words, box.left + 1.3 * width, box.top + height / 2, style);
  }
}

/** The charts in rows, as on screen, but without the controls between them. */
export function pictureOf(root: ParentNode): Picture {
  const parts = partsIn(root);
  if (!parts[0]?.painter) throw new Error("There is no picture yet.");
  const theme = { ...parts[0].painter.theme, isSaved: true };
  const picture: Picture = { width: 0, height: MARGIN, theme, layers: [] };
  let row: { first: DOMRect; top: number } | undefined;
  for (const part of parts) {
    const place = part.getBoundingClientRect();
    if (row?.first.top !== place.top) row = { first: place, top: picture.height };
    const { width, height } = part.painter ?? place;
    const [left, { top }] = [MARGIN + place.left - row.first.left, row];
    const draw: Drawing = (painter) => (part.draw ?? drawLegend)(painter, part);
    picture.layers.push({ left, top, width, height, draw });
    picture.width = Math.max(picture.width, Math.ceil(left + width + MARGIN));
    picture.height = Math.max(picture.height, Math.ceil(top + height + MARGIN));
  }
  return picture;
}

/** An empty sheet for the picture. Video encoders want an even number of pixels each way. */
export function sheetFor(picture: Picture, pixelsWide: number): CanvasRenderingContext2D {
  const zoom = pixelsWide / picture.width;
  const canvas = document.createElement("canvas");
  canvas.width = 2 * Math.round(pixelsWide / 2);
  canvas.height = 2 * Math.round((picture.height * zoom) / 2);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = picture.theme.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(zoom, zoom);
  return context;
}

export function paint(context: CanvasRenderingContext2D, layers: Layer[], theme: Theme): void {
  for (const { left, top, width, height, draw } of layers) {
    context.save();
    context.translate(left, top);
    const painter = new CanvasPainter(context, width, height, theme);
    painter.clip({ left: 0, top: 0, width, height }, () => draw(painter));
    context.restore();
  }
}

export function png({ host }: Figure): Promise<Blob> {
  const picture = pictureOf(host.renderRoot);
  const context = sheetFor(picture, Math.max(LEAST_PNG_WIDTH, 2 * picture.width));
  paint(context, picture.layers, picture.theme);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The picture is too large for this browser.")),
    ),
  );
}

export function svg(figure: Figure): Blob {
  const { width, height, theme, layers } = pictureOf(figure.host.renderRoot);
  const root = node("svg", {
    ...{ width, height, viewBox: `0 0 ${width} ${height}`, role: "img" },
    ...{ fill: "none", "fill-rule": "evenodd", "font-family": theme.font },
    ...{ "stroke-linecap": "round", "stroke-linejoin": "round" },
  });
  node("title", {}, root).textContent = figure.summary();
  new SvgPainter(root, width, height, theme).path(`M0 0H${width}V${height}H0z`, {
    fill: theme.paper,
  });
  for (const { left, top, width, height, draw } of layers) {
    const group = node("svg", { x: left, y: top, width, height }, root);
    draw(new SvgPainter(group, width, height, theme));
  }
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}
