import { html, nothing, type TemplateResult } from "lit";
import { FormulaField } from "../formula/field.ts";
import { Figure, type Scene } from "../kit/figure.ts";
import { MapLayer } from "../maps/layer.ts";
import { Plot } from "../race/plot.ts";
import { raceResult } from "../race/race.ts";
import { optimiserScores, playerScore, teamScores } from "./board.ts";
import { caller } from "./caller.ts";
import { cards } from "./cards.ts";
import { Round, SPIN_SECONDS } from "./round.ts";
import { classSettings, fieldSettings, tableBar } from "./setup.ts";
import { load, save } from "./storage.ts";
import { rouletteStyles } from "./styles.ts";
import type { Board, Scored, Table } from "./types.ts";
import { ball } from "./wheel.ts";

/** `<optim-roulette>`. */
export class Roulette extends Figure<Table> {
  readonly keys = "surface formula view optimisers steps noise seed mode code teams".split(" ");
  readonly styles = rouletteStyles;
  readonly round = new Round(this);
  readonly formulaField = new FormulaField(this.host, ["x", "y"]);
  /** The number of the round that Spin deals. */
  next = 1;
  board?: Board;
  /** The scores from before a reset, until the next round. */
  unreset?: Scored;
  private readonly plot = new Plot(this.host);
  private readonly layer = new MapLayer(this, this.plot);
  /** What is open after a round: the map's `map` and `chosen`, or the race itself. */
  private map?: Scene;
  private isInRace = false;

  /** Calls Python with the stored scores, read afresh in case another tab has played. */
  call<Reply>(name: string, request: object): Promise<Reply> {
    const held = { stored: load(), word: this.reply?.word };
    return this.engine().call(`roulette.${name}`, { ...request, ...held });
  }

  override compute(scene: Scene): Promise<Table> {
    return this.call("show", scene);
  }

  override anticipate(scene: Scene): void {
    this.plot.anticipate(scene);
  }

  override adopt(table: Table, isPreview: boolean): void {
    const identity = (of?: Table) => `${of?.code} ${of?.runners.map(({ spec }) => spec)}`;
    if (table.word !== this.reply?.word) this.next = table.next;
    if (identity(table) !== identity(this.reply) && this.reply?.code) this.round.clear();
    if (`${table.teams}` !== `${this.reply?.teams}` && this.round.phase === "guessing")
      this.round.guesses.clear();
    // The stored scores already hold the round that is being raced.
    this.round.finish();
    this.reply = table;
    this.board = table.board;
    if (!isPreview) save(table.stored);
  }

  result(): unknown {
    const { reply, board } = this;
    const { phase, deal, outcome, guesses } = this.round;
    const drawn = deal && {
      round: deal.round,
      start: deal.start,
      optimisers: deal.runners.map(({ spec }) => spec),
    };
    const backed = Object.fromEntries(
      [...guesses].map(([name, on]) => [name, reply?.runners[on].label]),
    );
    const ended = phase === "done" && outcome;
    const ending = ended && {
      ...(raceResult(ended.race) as object),
      winners: ended.winners,
      gains: ended.gains,
      why: ended.why,
    };
    return {
      mode: reply?.mode,
      code: reply?.code,
      scores: board,
      ...drawn,
      guesses: backed,
      ...ending,
    };
  }

  summary(): string {
    const { phase, outcome } = this.round;
    const table = `Learning-rate roulette${this.reply ? ` on ${this.reply.ground.name}` : ""}.`;
    return phase === "done" ? `${table} ${outcome?.why}` : table;
  }

  /** The lone player's guess, which starts the race. */
  back(runner: number): void {
    this.round.guess("", runner);
    this.round.race();
    this.host.shadowRoot?.querySelector<HTMLElement>(".go")?.focus({ preventScroll: true });
    this.host.shadowRoot?.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
  }

  async goTo(text: string): Promise<void> {
    const number = await this.round.ask<number>("check_round", { round: text });
    if (!number) return;
    this.next = number;
    this.round.clear();
  }

  async resetScores(): Promise<void> {
    this.round.finish();
    const before = this.board && { board: this.board, stored: load() };
    const scores = this.unreset ?? (await this.round.ask<Scored>("reset"));
    if (!scores) return;
    this.unreset = this.unreset ? undefined : before;
    this.board = scores.board;
    save(scores.stored);
    this.host.announce();
  }

  render(): TemplateResult {
    const { host, reply, round } = this;
    if (round.phase !== "done") Object.assign(this, { map: undefined, isInRace: false });
    if (round.phase === "racing") this.unreset = undefined;
    if (this.isInRace) return this.race();
    const seconds = SPIN_SECONDS[reply?.mode ?? "classic"];
    return html`<div class="roulette ${round.phase}" .style=${`--spin:${seconds}s`} @keydown=${this}>
      ${host.shows("surface") ? tableBar(this, reply) : nothing}
      <div class="stack table">${this.stage()}</div>
      ${caller(this, round.phase === "done" ? this.afterwards() : nothing)}
      <div class="stack side">${this.side()}</div>
    </div>`;
  }

  /** A runner's number backs it. */
  handleEvent({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    const { reply } = this;
    if (ctrlKey || metaKey || altKey || (target as Element).matches("select, [type=text]")) return;
    const canBack = this.round.phase === "guessing" && !reply?.teams.length;
    if (canBack && reply?.runners[+key - 1]) this.back(+key - 1);
  }

  private stage(): TemplateResult {
    const { host, reply, round, map, plot, layer } = this;
    const { phase, deal, outcome, problem, cursor } = round;
    const runners = outcome?.race.result.runs ?? [];
    const subject = map &&
      reply && { kind: map.map, scene: reply.course, runners, chosen: +map.chosen - 1 };
    const change = (patch: Scene) => this.set({ map: { ...map, ...patch } });
    return html`<div class="stage">
        ${plot.render({
          label: this.summary(),
          ground: reply?.ground,
          trails: outcome?.race,
          start: phase === "spinning" ? undefined : deal?.start,
          cursor,
          underlay: layer.follow(subject),
        })}
        ${deal && plot.frame && (phase === "spinning" || phase === "guessing") ? ball(plot.frame, deal.start, deal.round) : nothing}
        ${layer.tip()}
        ${problem ? html`<p class="notice" role="alert">${problem.message}</p>` : host.notice()}
      </div>
      ${layer.legend(change)}`;
  }

  private afterwards(): TemplateResult {
    const { round, map } = this;
    const winner = round.outcome?.race.result.runs.findIndex(({ place }) => place === 1) ?? 0;
    const toggle = () =>
      this.set({ map: map ? undefined : { map: "winner", chosen: `${winner + 1}` } });
    return html`<button class="link" @click=${() => round.playback.play()}>Replay</button>
      <button class="link" @click=${toggle}>${map ? "Hide the map" : "Map who wins where"}</button>
      <button class="link to-race" @click=${() => this.set({ isInRace: true }, ".to-game")}>Open in the race</button>`;
  }

  /** It takes its room before there is a table, so that nothing on the page moves. */
  private side(): TemplateResult {
    const { host, reply: table, board } = this;
    const runners = table?.runners ?? host.getAttribute("optimisers")?.match(/\S+/g);
    const hasTeams = Boolean(table?.teams.length ?? host.getAttribute("teams"));
    return html`<div class="stack field" .style=${`--rows:${Math.ceil((runners?.length ?? 4) / 2)}`}>
        ${
          table &&
          board &&
          html`${cards(this, table)}<p class="note muted">${table.note}</p>
            ${hasTeams ? teamScores(this, table, board) : playerScore(this, board.players[0])}`
        }
      </div>
      <div>
        ${this.section("standings", "Score table", !hasTeams, () => board && optimiserScores(this, board))}
        ${this.section("optimisers", "Field", false, (table) => fieldSettings(this, table))}
        ${this.section("settings", "Play as a class", false, (table) => classSettings(this, table))}
      </div>`;
  }

  /** The round in a race of its own, in place of the game: that works in an embed and offline. */
  private race(): TemplateResult {
    const { reply, map, host } = this;
    const { deal } = this.round;
    const { surface, formula, view, steps, noise, seed } = reply?.course ?? {};
    this.layer.follow();
    return html`<div class="stack">
      <div><button class="to-game" @click=${() => this.set({ isInRace: false }, ".to-race")}>← Back to the game</button></div>
      <optim-race surface=${surface ?? nothing} formula=${formula ?? nothing} view=${view ?? nothing}
        steps=${steps ?? nothing} noise=${noise ?? nothing} seed=${seed ?? nothing} start=${`${deal?.start}`}
        optimisers=${deal?.runners.map(({ spec }) => spec).join(" ") ?? nothing}
        map=${map?.map ?? nothing} chosen=${map?.chosen ?? nothing} theme=${host.getAttribute("theme") ?? nothing}></optim-race>
    </div>`;
  }

  private async set(state: { map?: Scene; isInRace?: boolean }, focus?: string): Promise<void> {
    Object.assign(this, state);
    this.host.requestUpdate();
    await this.host.updateComplete;
    if (focus) this.host.shadowRoot?.querySelector<HTMLElement>(focus)?.focus();
  }
}
