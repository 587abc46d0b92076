// A replay's controls. They choose a move; a stage draws it.

import { shortcutOf } from "../shortcuts.js";
import { LiveStage } from "./live-stage.js";
import { TurnStage } from "./turn-stage.js";

const SETTLE_MS = 250; // Browsers refuse to change the address at the rate of a drag.

const root = document.querySelector(".replay");
const ids = ["told", "scrubber", "autoplay", "landmarks", "copy-move", "move-to-share", "hands"];
const [told, scrubber, autoplay, landmarks, copy, toShare, hands] = ids.map((id) => document.getElementById(id));
const list = root.querySelector(".moves");
const links = [...list.querySelectorAll("a")];
const numbers = links.map((link) => Number(new URLSearchParams(link.search).get("move")));
const marks = [...landmarks.options].map((option) => Number(option.value));
const felt = root.querySelector(".stage");
const stage = new (felt.querySelector(".live") ? LiveStage : TurnStage)(felt, fail);

let index = 0;
let playTimer, addressTimer;

const stepAt = (number) => Math.max(0, numbers.findLastIndex((each) => each <= number));

function go(wanted) {
  const next = Math.min(Math.max(wanted, 0), links.length - 1);
  const stepping = Math.abs(next - index) === 1;
  links[index].removeAttribute("aria-current");
  links[index].tabIndex = -1;
  index = next;
  const [link, number] = [links[index], numbers[index]];
  link.setAttribute("aria-current", "step");
  link.tabIndex = 0;
  list.scrollTop = link.parentElement.offsetTop - list.clientHeight / 2;
  told.textContent = link.textContent;
  scrubber.value = number;
  scrubber.setAttribute("aria-valuetext", `${number}. ${link.textContent}`);
  landmarks.selectedIndex = marks.findLastIndex((mark) => mark <= number);
  const played = (number - scrubber.min) / (scrubber.max - scrubber.min || 1);
  for (const chart of root.querySelectorAll(".chart-plot")) chart.style.setProperty("--played", played);
  if (copy) copy.dataset.copy = new URL(link.search, copy.dataset.copy);
  if (toShare) toShare.value = number;
  if (hands) hands.search = hands.search.replace(/\d+/, number);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link.href), SETTLE_MS);
  return stage.show(number, { url: link.href, nextUrl: links[index + 1]?.href, stepping });
}

function pause() {
  clearTimeout(playTimer);
  autoplay.setAttribute("aria-pressed", "false");
}

function jump(wanted) {
  pause();
  go(wanted);
}

function playOn(wanted) {
  go(wanted);
  if (index === links.length - 1) pause();
  else playTimer = setTimeout(() => playOn(index + 1), stage.lingers(numbers[index]));
}

function playOrPause() {
  if (autoplay.getAttribute("aria-pressed") === "true") return pause();
  autoplay.setAttribute("aria-pressed", "true");
  playOn((index + 1) % links.length);
}

function fail() {
  pause();
  told.textContent = told.dataset.failed;
}

function toLandmark(direction) {
  const now = numbers[index];
  jump(stepAt((direction > 0 ? marks.find((mark) => mark > now) : marks.findLast((mark) => mark < now)) ?? now));
}

const KEYS = {
  ArrowLeft: ({ shiftKey }) => (shiftKey ? toLandmark(-1) : jump(index - 1)),
  ArrowRight: ({ shiftKey }) => (shiftKey ? toLandmark(1) : jump(index + 1)),
  Home: () => jump(0),
  End: () => jump(Infinity),
  " ": playOrPause,
};

document.addEventListener("keydown", (event) => {
  const [key, { target }] = [shortcutOf(event), event];
  const taken = target.closest(key === " " ? "button, details, select" : "details, select");
  if (!(key in KEYS) || taken) return;
  event.preventDefault();
  KEYS[key](event);
  if (list.contains(target)) links[index].focus({ preventScroll: true });
});
root.querySelector(".controls").addEventListener("submit", (event) => {
  event.preventDefault();
  jump(index + Number(event.submitter.dataset.step));
});
root.addEventListener("click", (event) => {
  const skip = event.target.closest("[data-skip]");
  if (skip) return toLandmark(Number(skip.dataset.skip));
  const link = event.target.closest(".moves a, .ask");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!link.matches(".ask")) return jump(links.indexOf(link));
  pause();
  stage.ask(link.href).then((advice) => advice && (told.textContent = advice));
  scrubber.focus();
});
scrubber.addEventListener("input", () => jump(stepAt(Number(scrubber.value))));
landmarks.addEventListener("change", () => jump(stepAt(Number(landmarks.value))));
autoplay.addEventListener("click", playOrPause);

// The list is one stop for the Tab key, and the arrows move within it.
for (const link of links) link.tabIndex = -1;
index = stepAt(Number(root.dataset.number));
go(index);
