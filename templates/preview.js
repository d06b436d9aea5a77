// Follows the builds, and decides which note is on show.
import { showNote, stepSibling } from "./preview-card.js";
import { showDoubts } from "./preview-doubts.js";
import { bindKeys } from "./preview-keys.js";
import { findNotes, onPick, placeAfter, rowAt, select, showList } from "./preview-list.js";
import { element, get, page } from "./preview-page.js";

const STOPPED = { severity: "stopped", text: "cardwright watch has stopped." };
const HELD_BACK = { severity: "note", text: "Nothing is written or synced until every error is mended." };
// The author's place. While this note is gone its neighbour is shown, so that undoing a deletion comes back to it.
let wanted = location.hash.slice(1);
let waiting = Promise.resolve();

// One thing happens at a time, so that a slow answer never overtakes a later one.
function inTurn(task) {
  waiting = waiting.then(task).catch(reportError);
}

async function show(place, side) {
  const row = rowAt(place);
  const id = row?.id ?? "";
  select(place);
  const [note, doubts] = await Promise.all([get("note", { id }), get("doubt", { id })]);
  history.replaceState(null, "", `#${wanted}`);
  page.where.textContent = row ? row.where + (row.outdated ? " · as it was before the error" : "") : "";
  showDoubts(doubts, id, (key) => (wanted = key));
  showNote(id, note, side);
}

async function open(place) {
  if (!rowAt(place)) showList(await findNotes({ middle: place }));
  wanted = rowAt(place)?.id ?? wanted;
  page.settled.hidden = true;
  await show(place);
}

async function search(words) {
  if (words !== page.search.value) return; // More has been typed since.
  const listing = await findNotes({ around: wanted });
  showList(listing);
  await open(listing.place ?? 0);
}

// An edit to many notes at once, such as a new heading, leaves the author at the one on show if that is among them.
async function refresh(edited) {
  let listing = await findNotes({ around: wanted });
  if (edited) {
    const row = listing.place === null ? null : rowAt(listing.place, listing);
    wanted = row?.edited ? row.id : edited;
    if (!row?.edited) listing = await findNotes({ around: wanted });
    if (listing.place === null) {
      page.search.value = "";
      listing = await findNotes({ around: wanted });
    }
  }
  showList(listing);
  const place = listing.place ?? 0;
  wanted ||= rowAt(place)?.id ?? "";
  // The back shows both sides, so an edit is in view wherever it was made.
  await show(place, edited ? "back" : undefined);
}

function showMessages(messages) {
  const all = messages[0]?.severity === "error" ? [HELD_BACK, ...messages] : messages;
  page.messages.replaceChildren(...all.map(({ severity, text }) => element("li", { className: severity, textContent: text })));
}

async function follow() {
  for (let seen = -1; ; ) {
    const status = await get("status", { seen }).catch(() => null);
    if (!status) {
      showMessages([STOPPED]);
      seen = -1;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    } else if (status.version !== seen) {
      const edited = seen >= 0 && status.edited;
      seen = status.version;
      showMessages(status.messages);
      inTurn(() => refresh(edited));
    }
  }
}

const step = (rows) => () => inTurn(() => open(placeAfter(rows)));
bindKeys({
  " ": () => page.flip.click(),
  n: () => page.redraw.hidden || page.redraw.click(),
  "/": () => page.search.select(),
  Escape: () => page.notes.focus(),
  ArrowDown: step(1),
  ArrowUp: step(-1),
  Home: step(-Infinity),
  End: step(Infinity),
  ArrowRight: () => stepSibling(1),
  ArrowLeft: () => stepSibling(-1),
});
onPick((place) => inTurn(() => open(place)));
page.search.oninput = ({ target: { value } }) => inTurn(() => search(value));
follow();
