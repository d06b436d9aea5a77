"use strict";
const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
const loaded = new Promise((resolve) => addEventListener("load", resolve));
let current = location.hash.slice(1);
let note = null;
let side = "front";
let latestRequest = 0;

const get = async (name, query) => (await fetch(`${name}?${new URLSearchParams(query)}`)).json();
const element = (tag, values) => Object.assign(document.createElement(tag), values);

async function draw(nextSide) {
  await loaded;
  side = nextSide;
  const card = note?.cards[page.sibling.selectedIndex];
  await page.card.contentWindow.show(card?.[side] ?? "", note?.style ?? "", page.dark.checked);
}

// The front draws the numbers, so it comes first even when the back is wanted.
async function redraw(nextSide = side) {
  await draw("front");
  if (nextSide === "back") await draw("back");
}

async function refresh(nextSide) {
  const request = ++latestRequest;
  const [listing, wanted] = await Promise.all([
    get("notes", { search: page.search.value, around: current }),
    get("note", { id: current }),
  ]);
  const row = listing.notes.find((row) => row.id === current) ?? listing.notes[0];
  const shown = !row ? null : row.id === current ? wanted : await get("note", { id: row.id });
  const identity = await get("doubt", { id: row?.id ?? "" });
  if (request !== latestRequest) return;
  showIdentity(identity, row?.id);
  const unchanged = JSON.stringify(shown) === JSON.stringify(note);
  if (row && row.id !== current) [current, nextSide] = [row.id, "front"];
  note = shown;
  history.replaceState(null, "", `#${current}`);
  page.where.textContent = row ? `${row.deck} · ${row.where}` : "";
  page.count.textContent = `${listing.total.toLocaleString("en")} ${listing.total === 1 ? "note" : "notes"}`;
  page.notes.replaceChildren(...listing.notes.map(listItem));
  page.notes.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  if (unchanged && nextSide === side) return;
  page.redraw.hidden = !note?.varies;
  page.sibling.hidden = !(note?.cards.length > 1);
  page.sibling.replaceChildren(...(note?.cards ?? []).map((_, at) => new Option(`Card ${at + 1}`)));
  await redraw(nextSide);
}

function showIdentity({ doubt, count, replaced }, id) {
  page.doubt.hidden = !doubt;
  if (doubt) {
    page.doubtCount.textContent = count > 1 ? `${count.toLocaleString("en")} doubts are open` : "";
    showWording(page.oldCard, `Old, in ${doubt.old_file}`, doubt.old_question, doubt.old_answer);
    showWording(page.newCard, `New, in ${doubt.new_file}`, doubt.new_question, doubt.new_answer);
    page.same.onclick = () => settle({ same: [doubt.new, doubt.old] }, doubt.old);
    page.different.onclick = () => settle({ different: doubt.new }, doubt.new);
  }
  // `different` closes a card's doubt before it undoes a match, so the two buttons never show together.
  page.match.hidden = !replaced || doubt?.new === id;
  if (replaced) showWording(page.replacedCard, "Earlier", replaced.question, replaced.answer);
  page.undo.onclick = () => settle({ different: id }, id);
  disableVerdicts(false);
}

function showWording(list, heading, ...sides) {
  list.replaceChildren(element("dt", { textContent: heading }), ...sides.map((textContent) => element("dd", { textContent })));
}

function disableVerdicts(disabled) {
  for (const button of [page.same, page.different, page.undo]) button.disabled = disabled;
}

// The changed lock starts a build, which refreshes the page. Until then a second click must do nothing.
async function settle(verdict, noteToShow) {
  disableVerdicts(true);
  current = noteToShow;
  const { message } = await (await fetch("link", { method: "POST", body: JSON.stringify(verdict) })).json();
  Object.assign(page.settled, { textContent: message, hidden: false });
}

function listItem(row) {
  const item = element("li");
  item.append(element("button", { textContent: row.question, title: row.where, onclick: () => open(row.id) }));
  item.setAttribute("aria-current", row.id === current);
  return item;
}

function open(id) {
  current = id;
  page.settled.hidden = true;
  return refresh("front");
}

function showMessages(messages) {
  page.messages.replaceChildren(...messages.map(({ severity, text }) => element("li", { className: severity, textContent: text })));
}

async function follow() {
  for (let seen = -1; ; ) {
    try {
      const status = await get("status", { seen });
      if (status.version === seen) continue;
      const edited = seen >= 0 && status.edited;
      seen = status.version;
      showMessages(status.messages);
      if (edited) [current, page.search.value] = [edited, ""];
      // The back shows both sides, so an edit is in view wherever it was made.
      await refresh(edited ? "back" : side);
    } catch {
      showMessages([{ severity: "error", text: "cardwright watch has stopped." }]);
      seen = -1;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

function onKey(event) {
  if (event.target.matches("input, select, summary, [role]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const item = page.notes.querySelector("[aria-current=true]");
  const button = {
    " ": event.target.matches("button") ? null : page.flip,
    n: page.redraw,
    ArrowDown: item?.nextElementSibling?.firstChild,
    ArrowUp: item?.previousElementSibling?.firstChild,
  }[event.key];
  if (button) event.preventDefault();
  button?.click();
}

page.flip.onclick = () => draw(side === "front" ? "back" : "front");
page.redraw.onclick = () => redraw();
page.sibling.onchange = () => redraw("front");
page.search.oninput = () => refresh(side);
page.dark.checked = matchMedia("(prefers-color-scheme: dark)").matches;
page.dark.onchange = () => draw(side);
addEventListener("keydown", onKey);
loaded.then(() => {
  page.card.contentWindow.addEventListener("keydown", onKey);
  page.card.contentWindow.pycmd = () => draw("back");
});
follow();
