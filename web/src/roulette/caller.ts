/** The one button that moves the game on, and what the game is waiting for. */

import { html, nothing, type TemplateResult } from "lit";
import type { Roulette } from "./roulette.ts";

interface Call {
  button: string;
  press?: () => void;
  headline: string;
  detail: unknown;
}

const GUESS = "Guess";
const RULE = "The first to settle in a finish ring wins. One that diverges is disqualified.";

function callFor({ round, reply }: Roulette): Call {
  const { phase, deal, outcome, guesses } = round;
  const spin = { button: "Spin", press: () => round.spin() };
  if (phase === "done" && outcome)
    return { ...spin, headline: outcome.headline, detail: outcome.why };
  if (phase === "racing")
    return { button: "Skip", press: () => round.finish(), headline: "They’re off", detail: RULE };
  if (phase === "spinning")
    return { button: "Skip", press: () => round.land(), headline: "Spinning…", detail: RULE };
  if (phase === "dealing") return { button: "Spin", headline: "Spinning…", detail: RULE };
  if (!deal || !reply)
    return { ...spin, headline: "Spin, then guess", detail: `The start drops at random. ${RULE}` };
  const hasTeams = reply.teams.length > 0;
  const rates = deal.runners.map(({ rate }, index) => `${reply.runners[index].label}: ${rate}.`);
  return {
    button: hasTeams ? "Race" : GUESS,
    press: hasTeams && guesses.size ? () => round.race() : undefined,
    headline: "Who arrives first?",
    detail: html`The start is (${deal.start.join(", ").replaceAll("-", "−")}).
      ${hasTeams ? "Take each team’s guess, then race." : "Pick a card."}
      <span class="unseen">${rates.join(" ")}</span>`,
  };
}

/** The button is never disabled outright, so that it keeps the keyboard's focus. */
export function caller(game: Roulette, afterwards: unknown): TemplateResult {
  const { phase, deal, outcome, cursor } = game.round;
  const { button, press, headline, detail } = callFor(game);
  // The lone player answers on a card, so the button only poses the question.
  const isAsking = button === GUESS;
  const scored = Object.values(outcome?.gains ?? {}).some(Boolean);
  return html`<div class="caller">
    <button class="primary go" aria-label=${button} aria-disabled=${!press} @click=${() => press?.()}>${isAsking ? html`<span class="query">?</span>` : button}</button>
    <div role="status">
      <p class="headline"><span class="muted">Round ${deal?.round ?? game.next}</span> <b>${headline}</b>
        ${phase === "done" ? html`<span class="reward ${scored ? "scored" : ""}">${outcome?.reward}</span>` : nothing}</p>
      <p class="detail">${detail}</p>
    </div>
    <div class="row after">${afterwards}
      ${outcome ? html`<span class="clock" aria-hidden="true">step ${Math.floor(cursor)}</span>` : nothing}</div>
  </div>`;
}
