/** A film of the race, recorded while it plays. */

import { clamp } from "../kit/format.ts";
import type { Painter } from "../kit/painter.ts";
import type { Race } from "../race/race.ts";
import { paint, pictureOf, sheetFor } from "./picture.ts";

/** Slides take the first most readily. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm"];
const PIXELS_WIDE = 1280;
const FRAME_MS = 1000 / 30;
const STEPS_A_SECOND = 15;
const SECONDS = { least: 2, most: 10, atStart: 0.4, atEnd: 1 };

export async function video({ host, playback }: Race, signal: AbortSignal): Promise<Blob> {
  const mimeType = TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("This browser cannot record video.");
  const picture = pictureOf(host.renderRoot.querySelector(".plot") as Element);
  const [ground, ...moving] = picture.layers;
  const [backdrop, frame] = [sheetFor(picture, PIXELS_WIDE), sheetFor(picture, PIXELS_WIDE)];
  paint(backdrop, [ground], picture.theme);
  const clock = (painter: Painter) => {
    const style = { fill: painter.theme.ink, size: 14, bold: true, halo: true };
    painter.text(`step ${playback.step}`, painter.width - 12, 20, { ...style, align: "end" });
  };

  const stream = frame.canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 5e6 });
  const film = new Promise<Blob>((resolve, reject) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
    recorder.onerror = () => reject(new Error("This browser could not record the video."));
  });
  const { cursor, length } = playback;
  const seconds = clamp(length / STEPS_A_SECOND, SECONDS.least, SECONDS.most);
  const end = SECONDS.atStart + seconds + SECONDS.atEnd;
  // The clock moves a few frames at most each time, so a slow computer skips no part of the race.
  for (let time = 0; time < end && !signal.aborted; ) {
    const began = performance.now();
    playback.seek((length * (time - SECONDS.atStart)) / seconds);
    await host.updateComplete;
    frame.save();
    frame.resetTransform();
    frame.drawImage(backdrop.canvas, 0, 0);
    frame.restore();
    paint(frame, [...moving, { ...ground, draw: clock }], picture.theme);
    if (!time) recorder.start();
    await new Promise((next) => setTimeout(next, began + FRAME_MS - performance.now()));
    time += Math.min(performance.now() - began, 4 * FRAME_MS) / 1000;
  }
  recorder.stop();
  for (const track of stream.getTracks()) track.stop();
  playback.seek(cursor);
  signal.throwIfAborted();
  return film;
}
