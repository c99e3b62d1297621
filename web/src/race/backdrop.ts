import { loadPreview } from "../engine/previews.ts";
import type { Scene } from "../kit/figure.ts";
import { givenIn, idOf } from "../kit/specs.ts";
import type { Ground } from "./types.ts";

/** The contours that the build drew for this scene's surface, unless the scene alters it. */
export async function loadBackdrop({ surface, formula, view }: Scene): Promise<Ground | undefined> {
  if (formula) return undefined;
  const ground = await loadPreview<Ground>("ground", surface ? { surface: idOf(surface) } : {});
  const settings = Object.entries(givenIn(surface ?? ""));
  const isAltered = settings.some(([key, text]) => Number(text) !== ground?.settings[key]);
  return isAltered || (view && view !== `${ground?.view}`) ? undefined : ground;
}
