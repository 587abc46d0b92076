// Taps that were not meant. The keyboard is never held up.
//
// For a moment, a control is aria-disabled and takes no tap:
// - if it is marked `data-costly`, and has just appeared, moved or changed its words;
// - if it posts a form, and lies where the last tap fell. So is a link, if that tap was on the page before.
// A double tap lifts a card or opens a drawer once. And a tap that closes a drawer does nothing else.

import { recall, remember } from "./storage.js";

const MOMENT_MS = 700; // The slowest double taps are 600 ms apart.
const TOGGLES = "label, summary, [data-lift], [aria-pressed]";

const looks = new WeakMap();
const guarded = new Map(); // each control's timer
let lastTap = JSON.parse(recall("last-tap"));
let lastTapped = null; // the element, once there has been a tap on this page
let ignoring = false;

const momentLeft = () => (lastTap ? Math.max(0, MOMENT_MS - Math.abs(Date.now() - lastTap.at)) : 0);

function release(control) {
  clearTimeout(guarded.get(control));
  guarded.delete(control);
  control.removeAttribute("aria-disabled");
}

function guard(control, ms = MOMENT_MS) {
  clearTimeout(guarded.get(control));
  guarded.set(control, setTimeout(release, ms, control));
}

/** Its words and its place in the layout, which scrolling does not change. */
function lookOf(control) {
  if (control.closest("details:not([open])") || !control.offsetWidth) return null;
  let [left, top] = [0, 0];
  for (let box = control; box; box = box.offsetParent) [left, top] = [left + box.offsetLeft, top + box.offsetTop];
  return [left, top, control.value, control.textContent].join();
}

function review() {
  for (const control of document.querySelectorAll("[data-costly]")) {
    const look = lookOf(control);
    if (look && look !== looks.get(control)) guard(control);
    looks.set(control, look);
  }
  const under = momentLeft() && document.elementFromPoint(lastTap.x, lastTap.y)?.closest("[type=submit], a");
  const acts = under && (under.matches("a") ? !lastTapped : under.form?.method === "post");
  if (acts && !guarded.has(under)) guard(under, momentLeft());
  for (const control of guarded.keys()) {
    if (!control.hasAttribute("aria-disabled")) control.setAttribute("aria-disabled", "true");
  }
}

/** Close the drawers that `target` is outside, and say whether one of them was in the way. */
function closeDrawers(target) {
  const open = [...document.querySelectorAll("details.drawer[open]")].filter((drawer) => !drawer.contains(target));
  for (const drawer of open) drawer.open = false;
  return open.some((drawer) => !("beside" in drawer.dataset)) && !target.closest(".drawer > summary");
}

function onPointerDown(event) {
  const control = [...guarded.keys()].find((each) => each.contains(event.target));
  if (control?.matches("[data-costly]")) guard(control); // The finger is still tapping.
  ignoring = closeDrawers(event.target) || Boolean(control);
  if (ignoring) event.stopImmediatePropagation();
  // Only its click is ignored, because this may be the start of a drag.
  ignoring ||= Boolean(momentLeft() && event.target.closest(TOGGLES)?.contains(lastTapped));
}

function onClick(event) {
  if (!event.detail) return void closeDrawers(event.target);
  if (ignoring) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    for (const control of guarded.keys()) if (!control.matches("[data-costly]")) release(control);
    lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
    lastTapped = event.target.closest(TOGGLES) ?? event.target;
    review();
  }
  ignoring = false;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("pagehide", () => remember("last-tap", JSON.stringify(lastTap)));
new MutationObserver(review).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
review();
