// The list of notes. It is as tall as all its rows, but only those in view exist.
import { element, get, page, typeset } from "./preview-page.js";

const ROW_HEIGHT = 56;
const SPARE_ROWS = 3;
const MOST_ROWS = 100;
// The server's latest answer: `notes` is a stretch of the `total` matches, from `start` on.
let listing = { total: 0, start: 0, notes: [] };
let selected = -1;
let isFetching = false;
let items = new Map();

export const findNotes = (query) => get("notes", { search: page.search.value, ...query });

export const rowAt = (place, { start, notes } = listing) => notes[place - start];

// The place that lies `step` rows from the selected one, within the list.
export const placeAfter = (step) => Math.max(0, Math.min(selected + step, listing.total - 1));

export function showList(fresh) {
  listing = fresh;
  page.count.textContent = `${listing.total.toLocaleString("en")} ${listing.total === 1 ? "note" : "notes"}`;
  page.rows.style.height = `${listing.total * ROW_HEIGHT}px`;
}

export function select(place) {
  selected = place;
  const top = place * ROW_HEIGHT;
  page.notes.scrollTop = Math.min(top, Math.max(page.notes.scrollTop, top + ROW_HEIGHT - page.notes.clientHeight));
  page.notes.setAttribute("aria-activedescendant", `row${place}`);
  drawRows();
}

export function onPick(open) {
  page.rows.onclick = ({ target }) => {
    const place = target.closest("[role=option]")?.ariaPosInSet;
    if (place) open(place - 1);
  };
}

function drawRows() {
  const { scrollTop, clientHeight } = page.notes;
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(listing.total, first + MOST_ROWS, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
  if (first < end && !(rowAt(first) && rowAt(end - 1))) fetchRows(first, end);
  const before = items;
  items = new Map();
  for (let place = first; place < end; place++) {
    const row = rowAt(place);
    if (!row) continue;
    const key = row.id + row.question;
    const item = before.get(key) ?? newItem(row.question);
    Object.assign(item, { id: `row${place}`, title: row.where, className: row.outdated ? "outdated" : "" });
    Object.assign(item, { ariaSelected: place === selected, ariaPosInSet: place + 1, ariaSetSize: listing.total });
    item.style.cssText = `top: ${place * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`;
    items.set(key, item);
  }
  for (const [key, item] of before) if (!items.has(key)) item.remove();
  const added = [...items].filter(([key]) => !before.has(key)).map(([, item]) => item);
  if (!added.length) return;
  page.rows.append(...added);
  typeset(window, added);
  shrinkToALine(added.flatMap((item) => [...item.querySelectorAll("mjx-math")]));
}

// All are measured before any is changed, so that the page is laid out only once.
function shrinkToALine(formulas) {
  const scales = formulas.map((formula) => Math.min(1, ROW_HEIGHT / 2 / formula.offsetHeight));
  formulas.forEach((formula, at) => (formula.style.fontSize = `${scales[at]}em`));
}

async function fetchRows(first, end) {
  if (isFetching) return;
  isFetching = true;
  const asked = listing;
  const fresh = await findNotes({ middle: (first + end) >> 1 }).finally(() => (isFetching = false));
  if (listing === asked) showList(fresh);
  drawRows();
}

// A row has the question's words and formulas, without its pictures, choices, links and colours.
// Rows are typeset together, so their formulas' labels could clash.
function newItem(question) {
  const { content } = element("template", { innerHTML: question.replace(/&#x5c;label&#x7b;[\w:. -]*\}/g, "") });
  for (const part of content.querySelectorAll(".cw-part, .cw-label")) part.replaceChildren();
  for (const media of content.querySelectorAll("img, svg, audio")) {
    media.replaceWith(element("small", { textContent: `[${media.alt || (media.matches("audio") ? "sound" : "picture")}]` }));
  }
  for (const node of content.querySelectorAll("*")) node.getAttributeNames().forEach((name) => node.removeAttribute(name));
  const item = element("div", { role: "option" });
  item.appendChild(element("div", { dir: "auto" })).append(content);
  return item;
}

page.notes.onscroll = drawRows;
new ResizeObserver(drawRows).observe(page.notes);
