// A turn-based table. Each answer from the server is first played out on the old drawing, then morphed in.

import { announce } from "../announcer.js";
import { drawWith, hold, region } from "../follow.js";
import { morph } from "../morph.js";
import { attempt, getFragment, parse, submit } from "../request.js";
import { Sound } from "../sound.js";
import { droppedAt, forgetOrder, keepOrder } from "./arranging.js";
import { reportSeen } from "./attention.js";
import "./keys.js";
import { move, pause, sliding, turnPage } from "./motion.js";
import { lift, lifted, markTargets } from "./selection.js";
import { learnTip, showTip } from "./tips.js";

const BETWEEN_MOVES_MS = 350;
const AFTER_ROUND_MS = 700;
const MOST_MOVES_PLAYED = 40;

const sound = new Sound(document.querySelector(".mute"), document.querySelector(".speak"));
const board = () => region.firstElementChild;
const promptText = () => region.querySelector("#prompt")?.innerText.trim();
const roundNews = () => [".round-tabs [aria-current]", ".latest"].map((part) => region.querySelector(part).textContent).join(". ");

let drawing = Promise.resolve(); // Whatever draws waits its turn here.
let settled = board().cloneNode(true); // The last drawing that the server vouched for.
let playing = false; // whether moves are being played out
let hurry = false;
let sent = null; // the button whose answer is awaited, and what was done ahead of that answer
let pressedNext = null; // what was pressed meanwhile

function enqueue(draw) {
  const release = hold();
  drawing = drawing.then(draw).catch(reportError).finally(release);
}

const boardIn = (html) => parse(html).body.firstElementChild;
const stepsOf = (fragment) => JSON.parse(fragment.querySelector("#to-play")?.textContent ?? "[]");

async function playOut(steps, ownSeat) {
  if (region.querySelector(".hand-over")) return; // Behind the curtain there is no table to play them on.
  hurry = steps.length > MOST_MOVES_PLAYED && ownSeat !== undefined;
  for (const step of steps) {
    if (hurry) return;
    if (step.seat !== ownSeat) {
      board().classList.remove("my-turn");
      for (const chair of region.querySelectorAll(".chair")) chair.classList.toggle("to-move", chair.matches(`.seat-${step.seat}`));
      await pause(BETWEEN_MOVES_MS);
    }
    region.querySelector(".latest").innerHTML = step.headline;
    if (step.moved.length) sound.play("flip");
    for (const event of step.moved) if (!hurry) await move(board(), event);
    if (step.ends_round) return pause(AFTER_ROUND_MS);
  }
}

function redraw(next, cards) {
  const focused = document.activeElement;
  const hadFocus = region.contains(focused) || sent?.hadFocus;
  const forward = board().matches(".summed-up") || !next.querySelector(".round-tabs") ? 0 : next.dataset.showing - board().dataset.showing;
  const change = () => morph(region, next.outerHTML);
  if (next.querySelector(".hand-over")) forgetOrder();
  keepOrder(next);
  if (forward) turnPage(region, change, forward);
  else sliding(region, change);
  settled = next;
  lift(cards);
  showTip();
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true }); // a joker's choice
  // The focus has nowhere to be once its card is played, or its round is over.
  if (hadFocus && document.activeElement === document.body) {
    region.querySelector(".hand input, #next-round, #rematch, .hand-over button")?.focus({ preventScroll: true });
  }
}

/** Drop from the player's own move whatever `playAhead` has already shown. */
function skipWhatWasShown(step) {
  const standIn = region.querySelector('.hand > [data-card="??"]');
  const shown = standIn ? step.moved.findIndex((event) => event.to === standIn.parentElement.dataset.pile) : 0;
  if (standIn && shown >= 0) standIn.dataset.card = step.moved[shown].cards[0];
  step.moved.splice(0, shown + 1);
}

/** The sound by which a child who cannot read knows what has happened. */
function cueFor(next, steps, ownSeat) {
  if (next.querySelector(".refused")) return "wrong";
  if (steps.length && next.querySelector(".summary")) return next.querySelector(".confetti") ? "fanfare" : "won";
  return next.matches(".my-turn") && steps.some((step) => step.seat !== ownSeat) && "go";
}

async function show(html) {
  const next = boardIn(html);
  const version = Number(board().dataset.version);
  if (Number(next.dataset.version) < version) return; // overtaken by a later answer
  const ownSeat = Number(next.dataset.seat);
  const told = stepsOf(next).filter((step) => step.number > version);
  const showing = Number(board().dataset.showing);
  const steps = told.filter((step) => (step.round ?? showing) === showing && !step.switches_round);
  const sameRound = Number(next.dataset.showing) === showing;
  const answered = next.querySelector(".refused, .hinted");
  const prompt = promptText();
  for (const step of told) announce(step.sentences.join(" "));
  if (sent?.playedAhead && steps[0]?.seat === ownSeat) skipWhatWasShown(steps[0]);
  // A tap made ahead stands only if the table turns out as the player expected.
  if (answered || !sameRound || steps.some((step) => step.seat !== ownSeat)) pressedNext = null;
  playing = true;
  await playOut(steps, ownSeat).finally(() => (playing = false));
  const [cue, said] = [cueFor(next, told, ownSeat), told.filter((step) => step.seat !== ownSeat)];
  redraw(next, answered || !sameRound ? [...next.querySelectorAll(".hand [checked]")].map((box) => box.value) : lifted());
  if (!sameRound && region.querySelector(".round-tabs")) announce(roundNews());
  const turnCameRound = (said.length || !sameRound) && next.matches(".my-turn"); // The same prompt is then news.
  if (turnCameRound || answered || promptText() !== prompt) announce(promptText());
  if (cue) sound.play(cue);
  if (said.length || answered) sound.speak([...said.flatMap((step) => step.sentences), promptText()].join(" "));
  reportSeen();
}

/** Start a legal move's cards on their way at once, so that a slow link does not feel slow. */
function playAhead(button) {
  const hand = region.querySelector(".hand")?.dataset.pile;
  const pile = button.dataset.lands ?? button.dataset.pile ?? button.querySelector("[data-pile]")?.dataset.pile;
  if (!pile || !("legal" in button.dataset)) return false;
  const top = button.querySelector("[data-card]:last-child")?.dataset.card ?? "??";
  const event = button.dataset.accepts ? { from: hand, to: pile, cards: lifted() } : { from: pile, to: hand, cards: [top] };
  const from = droppedAt();
  markTargets(() => false);
  learnTip();
  sound.play("flip");
  enqueue(() => move(board(), event, from));
  return true;
}

/** Press again what was pressed while an answer was awaited, if it still means the same. */
function pressAgain({ id, value, cards }) {
  const before = lifted();
  lift(cards); // A joker's choices are drawn only then.
  const button = document.getElementById(id);
  if (button?.value === value) button.click();
  else lift(before);
}

async function makeMove(event) {
  const [button, cards, release] = [event.submitter, lifted(), hold()];
  const answer = submit(event);
  if (button.id === "sort") forgetOrder();
  region.querySelector("#prompt").classList.remove("refused"); // so that another refusal shakes it again
  sent = { button, hadFocus: region.contains(document.activeElement), playedAhead: playAhead(button) };
  const html = await answer;
  enqueue(async () => {
    try {
      if (html) await show(html);
      else redraw(settled, cards);
    } finally {
      const next = html && pressedNext;
      sent = pressedNext = null;
      if (next) pressAgain(next);
    }
  });
  release();
}

/** A joker's choices close when one is pressed, so a second tap lands on what lay beneath. */
const isSlip = (button) => button === sent.button || (sent.button.closest(".choices") && !lifted().length);

region.addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter: button } = event;
  if (!sent && !playing) makeMove(event);
  // The drawing is about to change. A second press of the same thing is a slip; another is kept for the new one.
  else if (!playing && !isSlip(button)) pressedNext = { id: button.id, value: button.value, cards: lifted() };
});

drawWith((html) => enqueue(() => show(html)));

async function lookAtRound(url) {
  const release = hold();
  const html = await getFragment(url, { target: region });
  if (html) enqueue(() => show(html));
  release();
}

/** Play the unseen moves again from the table as it stood, a round at a time. The real table waits aside. */
async function recap(url) {
  const real = board();
  try {
    for (hurry = false; url && !hurry; url = board().dataset.next) {
      const { response, text } = await attempt(url);
      if (!response?.ok) break;
      const then = boardIn(text);
      keepOrder(then);
      region.replaceChildren(then);
      await playOut(stepsOf(then));
      await pause(BETWEEN_MOVES_MS);
    }
  } finally {
    region.replaceChildren(real);
    real.querySelector("#news").open = false;
    if (document.activeElement === document.body) real.querySelector("#news-toggle").focus();
  }
}

region.addEventListener("click", (event) => {
  const { target } = event;
  const url = target.closest("[data-recap]")?.dataset.recap;
  const tab = target.closest('a[href^="?showing="]');
  if (tab) {
    event.preventDefault();
    if (!sent) lookAtRound(`${tab.href}&holding=${board().dataset.holding ?? ""}`);
  } else if (url) enqueue(() => recap(url));
  else if (target.closest(".news .drawer-sheet")) region.querySelector("#news").open = false;
  else if (!target.closest(".hand")) hurry = true;
});

// A browser may keep a page whole for Back, and by then somebody else may have the device.
addEventListener("pagehide", () => board().dataset.holding && board().replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && board().dataset.holding && location.reload());

// Where there is room, the news is beside the table and not over it, and lies open for a returning player.
const roomy = matchMedia("(min-width: 64rem) and (min-height: 50rem)");
const placeNews = () => region.querySelector("#news")?.toggleAttribute("data-beside", roomy.matches);
roomy.addEventListener("change", placeNews);
placeNews();
if (roomy.matches && board().dataset.unseen && region.querySelector(".hand")) {
  region.querySelector("#news").open = true;
}
