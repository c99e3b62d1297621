/** The course of a round: spin, guess, race, result. Python decides; this keeps time. */

import { Playback, reducedMotion } from "../kit/playback.ts";
import type { Roulette } from "./roulette.ts";
import { save } from "./storage.ts";
import type { Deal, Outcome } from "./types.ts";

export type Phase = "idle" | "dealing" | "spinning" | "guessing" | "racing" | "done";

/** How long the ball rolls, and the wheels turn. */
export const SPIN_SECONDS: Record<string, number> = { classic: 1.3, spin: 2.8 };
/** The winner takes this long to arrive, however many steps it needs. */
const WINNING_SECONDS = 3.5;

export class Round {
  phase: Phase = "idle";
  deal?: Deal;
  outcome?: Outcome;
  /** The runner that each player backs. */
  readonly guesses = new Map<string, number>();
  problem?: Error;
  readonly playback: Playback;
  /** Counts rounds begun or given up, so that a late reply for an earlier one is dropped. */
  private turn = 0;

  constructor(private readonly game: Roulette) {
    this.playback = new Playback(game.host);
    this.playback.onEnd = () => this.finish();
  }

  /** The fractional step on show. Once the winner is home, the rest of the race speeds up. */
  get cursor(): number {
    const { playback } = this;
    const winning = this.outcome?.race.result.runs.find(({ place }) => place === 1)?.step ?? 0;
    const pace = Math.max(1.5, winning / WINNING_SECONDS);
    playback.pace = pace + 2 * Math.max(0, playback.cursor - winning);
    return this.outcome ? playback.cursor : 0;
  }

  clear(phase: Phase = "idle"): void {
    this.turn++;
    this.deal = this.outcome = this.problem = undefined;
    this.guesses.clear();
    this.playback.seek(0);
    this.phase = phase;
  }

  async spin(): Promise<void> {
    const { game } = this;
    this.clear("dealing");
    // A press while Python loads is kept. If the attributes are refused, the last good table plays.
    await game.host.ready.catch(() => {});
    this.clear(game.reply?.code ? "dealing" : "idle");
    if (!game.reply?.code) return;
    const { turn } = this;
    const deal = await this.ask<Deal>("spin", { round: game.next });
    if (turn !== this.turn) return;
    if (!deal) {
      // A round that cannot be dealt is passed over, on every device alike.
      if (this.problem?.name === "InputError") game.next++;
      return this.enter("idle");
    }
    this.deal = deal;
    if (reducedMotion()) return this.land();
    this.enter("spinning");
    setTimeout(() => turn === this.turn && this.land(), 1000 * SPIN_SECONDS[game.reply.mode]);
  }

  land(): void {
    if (this.phase === "dealing" || this.phase === "spinning") this.enter("guessing");
  }

  guess(player: string, runner: number): void {
    if (this.phase !== "guessing") return;
    this.guesses.set(player, runner);
    this.game.host.requestUpdate();
  }

  async race(): Promise<void> {
    const { deal, turn, game } = this;
    if (this.phase !== "guessing" || !deal) return;
    this.enter("racing");
    const playing = game.reply?.board.players.map(({ name }) => name);
    const guesses = Object.fromEntries(
      [...this.guesses].filter(([name]) => playing?.includes(name)),
    );
    const outcome = await this.ask<Outcome>("reveal", { round: deal.round, guesses });
    if (turn !== this.turn) return;
    if (!outcome) return this.enter("guessing");
    // Stored now and shown at the finish, so that a reload in between cannot undo a miss.
    save(outcome.stored);
    game.next = deal.round + 1;
    this.outcome = outcome;
    this.playback.length = outcome.length;
    if (reducedMotion()) this.finish();
    else this.playback.play();
  }

  finish(): void {
    if (!this.outcome) return;
    this.playback.seek(Infinity);
    if (this.phase === "done") return;
    this.game.board = this.outcome.board;
    this.enter("done");
  }

  /** Gives nothing if Python fails or refuses; the reason is then in `problem`. */
  async ask<Reply>(name: string, request: object = {}): Promise<Reply | undefined> {
    this.problem = undefined;
    try {
      return await this.game.call<Reply>(name, { ...this.game.shown, ...request });
    } catch (error) {
      this.problem = error as Error;
      return undefined;
    } finally {
      this.game.host.requestUpdate();
    }
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    if (phase === "guessing" || phase === "done") this.game.host.announce();
    else this.game.host.requestUpdate();
  }
}
