/** The reader's texts in this browser's storage, one entry each. Only typing ever changes one. */

const PREFIX = "optim-py.code/";
const VERSION = 1;

export interface Draft {
  name: string;
  text: string;
  /** When it was last changed or opened, in milliseconds. */
  touched: number;
}

/** Embedded pages and private windows may refuse storage, and any may find it full. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read(name: string): Draft | undefined {
  const entry = attempt(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? ""));
  if (entry?.version !== VERSION || typeof entry.text !== "string") return undefined;
  return { name, text: entry.text, touched: Number(entry.touched) };
}

function names(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** The newest first. */
export function drafts(): Draft[] {
  return names()
    .flatMap((name) => read(name) ?? [])
    .sort((a, b) => b.touched - a.touched);
}

/**
 * Stores `text` as the next state of `last`, or else as a new draft called after `name`. If another
 * tab has changed `last` meanwhile, both texts are kept. Gives nothing if storage is refused.
 */
export function saveDraft(text: string, name: string, last?: Draft): Draft | undefined {
  let free = last?.name;
  if (!free || read(free)?.text !== last?.text) {
    const [taken, stem] = [names(), name.replace(/ \(\d+\)$/, "")];
    free = stem;
    for (let copy = 2; taken.includes(free); copy++) free = `${stem} (${copy})`;
  }
  const draft = { name: free, text, touched: Date.now() };
  return attempt(() => {
    const entry = { version: VERSION, text, touched: draft.touched };
    localStorage.setItem(PREFIX + draft.name, JSON.stringify(entry));
    return draft;
  });
}

/** Notes, for this tab, which draft the reader has open while the figure holds `code`. */
export function noteOpen(code: string, { name }: Draft): void {
  attempt(() => sessionStorage.setItem(PREFIX + code, name));
}

/** After a reload, the name of that draft. */
export function openBeforeReload(code: string): string | null | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload" ? attempt(() => sessionStorage.getItem(PREFIX + code)) : null;
}

export function deleteDraft({ name }: Draft): void {
  attempt(() => localStorage.removeItem(PREFIX + name));
}
