// Where lifted cards could be laid in several ways, a button for each replaces the target that follows them.

import { JOKER } from "./faces.js";

const pictureOf = (face) => document.getElementById("faces").content.getElementById(face).firstChild.cloneNode(true);

function buttonFor(way, target) {
  const faces = way.split("/")[0].split(" ");
  const [button, row] = [document.createElement("button"), document.createElement("span")];
  const { key, lands, pile } = target.dataset;
  const value = `${target.value}:${faces.join("-")}`;
  Object.assign(button, { id: value, name: target.name, value });
  Object.assign(button.dataset, { accepts: way, key, lands: lands ?? pile });
  row.className = "cards";
  // A single card that needs choosing can only be the joker.
  row.append(...(faces.length > 1 ? faces : [`${JOKER}=${faces[0]}`]).map(pictureOf));
  button.append(row);
  return button;
}

/** Give `group` a button for each of its ways for which `fits` holds, unless it has just those. */
export function drawChoices(group, fits) {
  const ways = group.dataset.ways.split(",").filter(fits);
  const drawn = [...group.children].map((button) => button.dataset.accepts);
  if (ways.length < 2 || ways.join() === drawn.join()) return;
  group.replaceChildren(...ways.map((way) => buttonFor(way, group.nextElementSibling)));
}

/** Open `group` if several of its buttons are legal. Otherwise its target does. */
export function offerChoices(group) {
  const legal = [...group.querySelectorAll("[data-legal]")];
  const several = group.classList.toggle("open", legal.length > 1);
  for (const target of several ? [group.nextElementSibling] : legal) target.removeAttribute("data-legal");
}
