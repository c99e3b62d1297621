/** The engine for a user's code. Every view that it is asked for runs with that code's rules. */

import { type Command, Engine, InputError, type Run } from "../engine/engine.ts";

/** Python ends a slow loop itself, and sooner. This is for all that it cannot end. */
const PATIENCE_MS = 6000;
/** What a slow computer may need besides, for one step of one runner. */
const STEP_MS = 0.04;
/** Importing NumPy or a wheel is slow, but is not the user's doing. */
const IMPORT_PATIENCE_MS = 60_000;

/** What went wrong in the code. After a `runaway`, it must not run again unasked. */
export interface Fault {
  cause: string;
  line?: number | null;
  traceback?: string;
  printed?: string;
  runaway?: boolean;
}

export interface Loaded {
  optimisers: string;
  chosen: string;
  defaults: object;
  printed: string;
  /** For each check of an exercise, why it fails, or "". */
  failures: string[] | null;
}

/** Undefined if the error is none of the code's: Python refused a setting, or was told to stop. */
export function faultOf(error: Error): Fault | undefined {
  if (error instanceof InputError)
    return "cause" in error.details ? (error.details as unknown as Fault) : undefined;
  if (error.name === "AbortError") return undefined;
  return { cause: error.message.split("\n")[0], runaway: true };
}

export class Sandbox extends Engine {
  private code = "";
  private readonly prepared = new Set<string>();
  private turn: Promise<unknown> = Promise.resolve();

  /** `heard` gets what each race printed; `failed` gets each fault, whoever had asked. */
  constructor(
    private readonly heard: (printed: string) => void,
    private readonly failed: (fault: Fault) => void,
  ) {
    super("full");
    this.watch(() => this.prepared.clear());
  }

  /** Runs `code`. From then on its rules take part in every call. `request` is read once Python is ready. */
  async load(code: string, request: () => object): Promise<Loaded> {
    this.code = code;
    this.prepared.clear();
    return super.call("own.load", { ...(await this.prepare("race.show")), ...request() });
  }

  override async call<T>(name: string, request: object = {}): Promise<T> {
    const { reply, printed } = await this.prepare(name)
      .then((named) => super.call<{ reply: T; printed: string }>("own.call", { ...named, request }))
      .catch(this.report);
    if (name === "race.show" && "race" in (reply as object)) this.heard(printed);
    return withPlainColours(reply);
  }

  override async *stream<T>(name: string, request: object, signal?: AbortSignal) {
    try {
      const wrapped = { ...(await this.prepare(name)), request };
      for await (const item of super.stream<T>("own.stream", wrapped, signal))
        yield withPlainColours(item);
    } catch (error) {
      this.report(error as Error);
    }
  }

  /** The worker takes commands in turn, so each one's clock starts when the last has ended. */
  protected override relay(run: Run, command: Command): Promise<ArrayBuffer> {
    const answer = super.relay(run, command);
    const ended = answer.catch(() => {});
    const patience = patienceFor(command);
    const cause = `Your code was stopped after ${Math.round(patience / 1000)} seconds without an answer.`;
    this.turn = this.turn.then(async () => {
      const timer = setTimeout(() => run.stop(new Error(cause)), patience);
      await ended;
      clearTimeout(timer);
    });
    return answer;
  }

  private async prepare(name: string): Promise<object> {
    const request = { name, code: this.code };
    if (!this.prepared.has(name)) await super.call("own.prepare", request);
    this.prepared.add(name);
    return request;
  }

  private report = (error: Error): never => {
    const fault = faultOf(error);
    if (fault) this.failed(fault);
    throw error;
  };
}

function patienceFor([kind, name, wrapped]: Command): number {
  if (kind === "install" || name === "own.prepare") return IMPORT_PATIENCE_MS;
  const { steps = "", optimisers = "" } =
    (wrapped as { request?: Record<string, string> } | undefined)?.request ?? {};
  const work = Number(`${steps}`.replace(/\D/g, "")) * `${optimisers}`.split(" ").length;
  return PATIENCE_MS + STEP_MS * work;
}

/** Colours are the one part of a reply that reaches a style, where an address would be fetched. */
function withPlainColours<T>(node: T, isColour = false): T {
  if (isColour && typeof node === "string")
    return (/^(#[\da-f]{6})?$/i.test(node) ? node : "#808080") as T;
  if (node && typeof node === "object" && !ArrayBuffer.isView(node)) {
    for (const key in node)
      node[key] = withPlainColours(node[key], isColour || key === "colour" || key === "paints");
  }
  return node;
}
