/** Python in a worker. The other end is worker.ts, and behind it optim_py/bridge.py. */

import { activity, assetNames, download, offline } from "./assets.ts";
import { decode, gunzip } from "./wire.ts";
import type { Commands } from "./worker.ts";

export interface Status {
  phase: "idle" | "loading" | "live" | "failed";
  /** How much of the loading is done, from 0 to 1. */
  fraction: number;
  /** Why it failed. */
  message: string;
}

/** Python refused the input. The message is meant for the reader. */
export class InputError extends Error {
  override name = "InputError";
  constructor(
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

interface Answer<T> {
  value: T;
  done?: true;
  refused?: { message: string; details: Record<string, unknown> };
  missing?: string;
  error?: string;
}

/** The packs that each kind starts with. Any other is fetched when an import asks for it. */
const PACKS = {
  core: ["core"],
  arrays: ["core", "arrays"],
  full: ["core", "stdlib"],
};

/** The share of the progress that stands for downloading; starting Python is the rest. */
const DOWNLOAD_SHARE = 0.9;

/** A whole script as its own address would add a second to Python's start in Firefox. */
const EVALUATOR = "data:text/javascript,onmessage=({data})=>(0,eval)(data)";

export class Engine {
  status: Status = { phase: "idle", fraction: 0, message: "" };
  #kind: keyof typeof PACKS;
  #changes = new EventTarget();
  #run?: Run;
  #count = 0;

  /** "full" is for users' own code: its worker has no origin, so it reaches no storage. */
  constructor(kind: keyof typeof PACKS) {
    this.#kind = kind;
  }

  /** Calls `listener` after each change of status, until `signal` aborts. */
  watch(listener: (status: Status) => void, signal?: AbortSignal): void {
    this.#changes.addEventListener("change", () => listener(this.status), { signal });
  }

  /** Resolves once Python is live. After a failure or `terminate`, it starts afresh. */
  async start(): Promise<void> {
    await this.#live();
  }

  /** Runs `function(request)` of optim_py/views/view.py, given the name "view.function". */
  async call<T>(name: string, request: object = {}): Promise<T> {
    const run = (this.status.phase === "live" && this.#run) || (await this.#live());
    return (await this.#ask<T>(run, "call", name, request)).value;
  }

  /** The items of a Python generator. Aborting closes it, and ends the loop without an error. */
  async *stream<T>(name: string, request: object, signal?: AbortSignal): AsyncGenerator<T> {
    const run = await this.#live();
    const key = this.#count++;
    const close = () => run.send("close", key).catch(() => {});
    const advance = () => {
      const answer = this.#ask<T>(run, "advance", key);
      answer.catch(() => {}); // Nobody awaits the last one if the loop is left early.
      return answer;
    };
    if (signal?.aborted) return;
    signal?.addEventListener("abort", close);
    try {
      await run.send("open", key, name, request);
      for (let next = advance(); ; ) {
        const { done, value } = await next;
        if (done || signal?.aborted) return;
        next = advance(); // Python computes the next item while the page draws this one.
        yield value;
      }
    } finally {
      signal?.removeEventListener("abort", close);
      close();
    }
  }

  /** Stops Python at once, even in an endless loop. Calls under way are rejected. */
  terminate(): void {
    this.#run?.stop(new DOMException("Python was stopped.", "AbortError"));
  }

  #set(phase: Status["phase"], fraction = 0, message = "") {
    this.status = { phase, fraction, message };
    this.#changes.dispatchEvent(new Event("change"));
  }

  #live(): Promise<Run> {
    if (this.#run) return this.#run.ready;
    const run = new Run(
      (starting) => this.#boot(starting),
      (error) => {
        this.#run = undefined;
        if (error.name === "AbortError") this.#set("idle");
        else this.#set("failed", 0, error.message);
      },
    );
    this.#run = run;
    this.#set("loading");
    return run.ready;
  }

  async #boot(run: Run) {
    const isolated = this.#kind === "full";
    const packs = PACKS[this.#kind].map((pack) => `python/${pack}`);
    const wheels = isolated ? assetNames("wheels/") : [];
    const names = ["runtime/wasm", ...packs, ...wheels];
    const parts = ["runtime/worker", ...names].map(download);
    const report = () => {
      const sum = (key: "size" | "received") => parts.reduce((all, part) => all + part[key], 0);
      const fraction = DOWNLOAD_SHARE * Math.min(1, sum("received") / sum("size"));
      if (fraction > this.status.fraction + 0.03) this.#set("loading", fraction);
    };
    activity.addEventListener("progress", report, { signal: run.signal });
    report();
    const [script, ...files] = parts.map((part) => part.bytes);
    const source = gunzip(await script, { headers: { "content-type": "text/javascript" } });
    // A worker's script must be of the page's origin, which a blob is wherever we are hosted.
    // From disk only a data address is allowed; it also leaves the worker without an origin.
    if (offline) run.spawn(EVALUATOR, await source.text());
    else run.spawn(await (isolated ? dataAddress : URL.createObjectURL)(await source.blob()));
    const bytes = await Promise.all(files);
    await run.send("boot", Object.fromEntries(names.map((name, at) => [name, bytes[at]])));
    this.#set("live", 1);
  }

  async #ask<T>(run: Run, ...command: Command): Promise<Answer<T>> {
    for (;;) {
      const answer = decode<Answer<T>>(await this.relay(run, command));
      if (answer.refused) throw new InputError(answer.refused.message, answer.refused.details);
      if (answer.error) throw new Error(answer.error);
      if (!answer.missing) return answer;
      const pack = `python/${answer.missing}`;
      await this.relay(run, ["install", pack, await download(pack).bytes]);
    }
  }

  /** Every command that keeps Python busy passes here, where a subclass can time it. */
  protected relay(run: Run, command: Command): Promise<ArrayBuffer> {
    return run.send(...command);
  }
}

export type Command = {
  [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>];
}[keyof Commands];

/** One life of a worker, from its download to its end. */
export class Run {
  readonly ready: Promise<Run>;
  #end = new AbortController();
  readonly signal = this.#end.signal;
  #worker?: Worker;
  /** The worker answers in order. */
  #waiting: { resolve(answer: ArrayBuffer): void; reject(error: Error): void }[] = [];

  constructor(boot: (run: Run) => Promise<void>, ended: (error: Error) => void) {
    this.ready = new Promise((resolve, reject) => {
      this.signal.onabort = () => {
        this.#worker?.terminate();
        for (const waiter of [{ reject }, ...this.#waiting]) waiter.reject(this.signal.reason);
        ended(this.signal.reason);
      };
      Promise.resolve(this)
        .then(boot)
        .then(() => resolve(this), this.stop);
    });
  }

  stop = (error: Error) => this.#end.abort(error);

  spawn(address: string, script?: string) {
    this.signal.addEventListener("abort", () => URL.revokeObjectURL(address));
    this.signal.throwIfAborted();
    this.#worker = new Worker(address, { type: "module" });
    if (script) this.#worker.postMessage(script);
    this.#worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.stop(new Error(data));
      else this.#waiting.shift()?.resolve(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message ?? "the page’s content security policy may forbid its worker";
      this.stop(new Error(`Python could not start: ${cause}.`));
    };
  }

  send(...command: Command): Promise<ArrayBuffer> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.#worker?.postMessage(command);
      this.#waiting.push({ resolve, reject });
    });
  }
}

function dataAddress(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

/** Shared by every figure on the page. It has no NumPy, so it starts soonest. */
export const core = new Engine("core");
/** With NumPy, for maps, sweeps and training, so that they never hold up a drag. */
export const arrays = new Engine("arrays");
