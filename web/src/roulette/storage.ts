/** The stored scores, as text that only Python reads. Where storage is blocked, they last a visit. */

const KEY = "optim-py.roulette";

/** Set once a write has failed: from then on it is newer than whatever storage holds. */
let unsaved: string | undefined;

export function load(): string {
  try {
    return unsaved ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export function save(text: string | null): void {
  if (text === null) return;
  try {
    localStorage.setItem(KEY, text);
    unsaved = undefined;
  } catch {
    unsaved = text;
  }
}

export const isBlocked = (): boolean => unsaved !== undefined;
