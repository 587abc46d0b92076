// Lifting cards. The server lists what each target accepts, so no rule is known here.

import { announce } from "../announcer.js";
import { drawChoices, offerChoices } from "./choices.js";
import { faceOf, JOKER } from "./faces.js";
import { fit } from "./fit.js";

const region = document.getElementById("table");
const boxes = () => [...region.querySelectorAll(".hand input")];

export const lifted = () => boxes().filter((box) => box.checked).map((box) => box.value);

/** "4H 5H 6H/1" is any cards with these faces, of which up to one may be a joker instead. */
function matches(pattern, cards) {
  const [listed, mostJokers] = pattern.split("/");
  if (!mostJokers) return listed === "" || listed === [...cards].sort().join(" ");
  const faces = new Set(listed.split(" "));
  if (faces.size !== cards.length) return false;
  const others = cards.map(faceOf).filter((face) => !faces.delete(face));
  return others.length <= Number(mostJokers) && others.every((face) => face === JOKER);
}

export const accepts = (target, cards) => target.dataset.accepts?.split(",").some((pattern) => matches(pattern, cards));

const asking = () => region.querySelector(".suit-choice [data-legal], .choices [data-legal]")?.closest("[role=group]");

/** Make the targets for which `isLegal` holds glow. Suits are offered only while they would take the lifted card. */
export function markTargets(isLegal) {
  for (const target of region.querySelectorAll("[data-accepts]")) target.toggleAttribute("data-legal", isLegal(target));
  region.querySelectorAll(".choices").forEach(offerChoices);
  const { classList } = region.firstElementChild;
  if (classList.contains("naming") !== classList.toggle("naming", Boolean(asking()))) fit();
}

export function lift(cards) {
  for (const box of boxes()) box.checked = cards.includes(box.value);
  const held = lifted();
  for (const group of region.querySelectorAll(".choices")) drawChoices(group, (way) => matches(way, held));
  markTargets((target) => accepts(target, held));
}

region.addEventListener("change", ({ target }) => {
  lift(target.checked && region.querySelector("[data-one-card]") ? [target.value] : lifted());
  region.querySelector(".melds [data-legal]")?.scrollIntoView({ block: "nearest" });
  announce(asking()?.getAttribute("aria-label"));
});

region.addEventListener("click", ({ target }) => {
  const cards = target.closest("[data-lift]")?.dataset.lift.split(" ");
  if (!cards) return;
  const already = lifted().length === cards.length && cards.every((card) => lifted().includes(card));
  lift(already ? [] : cards);
  announce(asking()?.getAttribute("aria-label"));
});
