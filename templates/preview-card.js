// Shows one note's cards in the frame, as Anki's reviewer does.
import { frame, page, typeset } from "./preview-page.js";

const face = frame.document.getElementById("qa");
let note = null;
let noteId;
let side = "front";
// The front's script draws the numbers and takes the answer, so flipping back reuses the very same nodes.
let frontNodes = [];

// A note that is on show already is left alone, with its numbers and what was typed.
export function showNote(id, fresh, wantedSide = id === noteId ? side : "front") {
  if (JSON.stringify(fresh) === JSON.stringify(note) && id === noteId) return turn(wantedSide);
  const cards = fresh?.cards ?? [];
  const sibling = id === noteId ? Math.min(page.sibling.selectedIndex, cards.length - 1) : 0;
  [noteId, note] = [id, fresh];
  frame.document.getElementById("style").textContent = note?.style ?? "";
  page.redraw.hidden = !note?.varies;
  page.sibling.hidden = cards.length < 2;
  page.sibling.replaceChildren(...cards.map((_, at) => new Option(`Card ${at + 1}`, at, false, at === sibling)));
  draw(wantedSide);
}

export function stepSibling(step) {
  const next = page.sibling.options[page.sibling.selectedIndex + step];
  if (!next) return;
  next.selected = true;
  draw("front");
}

function draw(wantedSide) {
  fill("front");
  frontNodes = [...face.childNodes];
  turn(wantedSide);
}

function turn(wantedSide) {
  if (wantedSide === side) return;
  if (wantedSide === "back") return fill("back");
  side = "front";
  face.replaceChildren(...frontNodes);
  scrollToAnswer();
}

function fill(wantedSide) {
  side = wantedSide;
  const html = note?.cards[page.sibling.selectedIndex]?.[side] ?? "";
  // Unlike innerHTML, this runs the card's script.
  face.replaceChildren(frame.document.createRange().createContextualFragment(html));
  typeset(frame, [face]);
  scrollToAnswer();
}

// The answer, or a cloze's blank, comes to the upper part of the frame. Pictures above it must have their size first.
async function scrollToAnswer() {
  await Promise.allSettled([...face.querySelectorAll("img")].map((picture) => picture.decode()));
  frame.scrollTo(0, 0);
  const top = face.querySelector("#answer, .cloze")?.getBoundingClientRect().top;
  if (top > frame.innerHeight / 2) frame.scrollTo(0, top - frame.innerHeight / 3);
}

function showDark() {
  frame.document.documentElement.classList.toggle("night-mode", page.dark.checked);
  for (const name of ["nightMode", "night_mode"]) frame.document.body.classList.toggle(name, page.dark.checked);
}

// Only a link to a place in the card itself may use the frame.
frame.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]:not([href^='#'])");
  link?.setAttribute("target", "_blank");
  link?.setAttribute("rel", "noopener noreferrer");
}, true);
frame.pycmd = () => turn("back");
page.flip.onclick = () => turn(side === "front" ? "back" : "front");
page.redraw.onclick = () => draw(side);
page.sibling.onchange = () => draw("front");
page.dark.checked = matchMedia("(prefers-color-scheme: dark)").matches;
page.dark.onchange = showDark;
showDark();
