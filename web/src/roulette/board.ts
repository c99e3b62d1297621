/** The scores: the player's or the teams', and the optimisers'. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Roulette } from "./roulette.ts";
import { isBlocked } from "./storage.ts";
import type { Board, Player, Table } from "./types.ts";

function gain({ round }: Roulette, { name }: Player): TemplateResult | typeof nothing {
  const points =
    round.phase === "done" && new Map(Object.entries(round.outcome?.gains ?? {})).get(name);
  return points ? html`<small class="gain" aria-hidden="true">+${points}</small>` : nothing;
}

export function playerScore(game: Roulette, player: Player): TemplateResult {
  const { points, hits, rounds, streak, best_streak } = player;
  return html`<dl class="tally">
    <div><dt>Points</dt><dd><span>${points}</span>${gain(game, player)}</dd></div>
    <div><dt>Hits</dt><dd>${hits} <small>of ${rounds}</small></dd></div>
    <div><dt>Streak</dt><dd>${streak} <small>best ${best_streak}</small></dd></div>
  </dl>`;
}

/** Each team's row also takes its guess. Rows keep their places, so that a class can find its own. */
export function teamScores(game: Roulette, { runners }: Table, { players }: Board): TemplateResult {
  const { round } = game;
  const top = Math.max(1, ...players.map(({ points }) => points));
  return html`<table class="teams" aria-label="Teams">
    <thead><tr><th>Team</th><th>Guess</th><th>Points</th><th>Hits</th><th>Streak</th></tr></thead>
    <tbody>${players.map(
      (team, row) => html`<tr class=${team.points === top ? "leading" : ""}>
        <th scope="row">${team.name}</th>
        <td><div class="picks" role="radiogroup" aria-label="${team.name}’s guess">
          ${runners.map(
            ({ label, look }, index) => html`<label title=${label} .style=${`--own:${look.colour}`}>
              <input type="radio" name="team-${row}" aria-label=${label} ?disabled=${round.phase !== "guessing"}
                .checked=${live(round.guesses.get(team.name) === index)} @change=${() => round.guess(team.name, index)}>
              <span aria-hidden="true">${index + 1}</span></label>`,
          )}
        </div></td>
        <td class="points"><span>${team.points}</span>${gain(game, team)}</td>
        <td>${team.hits}</td><td>${team.streak}</td>
      </tr>`,
    )}</tbody>
  </table>`;
}

export function optimiserScores(game: Roulette, { optimisers }: Board): TemplateResult {
  return html`<div class="stack">
    <table class="form" aria-label="Optimisers’ record">
      <thead><tr><th>Optimiser</th><th>Races</th><th>Wins</th><th>Disqualified</th></tr></thead>
      <tbody>${optimisers.map(
        ({ name, races, wins, disqualifications }) =>
          html`<tr><th scope="row">${name}</th><td>${races}</td><td>${wins}</td><td>${disqualifications}</td></tr>`,
      )}</tbody>
    </table>
    <div class="row">
      <button @click=${() => game.resetScores()}>${game.unreset ? "Undo reset" : "Reset scores"}</button>
      ${isBlocked() ? html`<span class="muted">This browser blocks storage, so a reload clears the scores.</span>` : nothing}
    </div>
  </div>`;
}
