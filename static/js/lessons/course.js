// On the list of lessons: a way back into the one that was open last.

import { loadPlaces, savePlaces } from "./places.js";

const offer = /** @type {HTMLAnchorElement} */ (document.querySelector("[data-resume]"));
const links = [...document.querySelectorAll("a")];

function show() {
  const link = loadPlaces()
    .map((place) => links.find((each) => each.dataset.lesson === place.lesson))
    .find(Boolean);
  offer.hidden = !link;
  if (!link) return;
  offer.href = `${link.href}#resume`;
  offer.textContent = `Continue: ${link.textContent}`;
}

addEventListener("loopwalk:forget", () => {
  savePlaces([]);
  show();
});
for (const event of ["pageshow", "storage"]) addEventListener(event, show);
show();
