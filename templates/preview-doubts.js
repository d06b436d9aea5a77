// The buttons that settle a doubt or undo a match.
import { element, page } from "./preview-page.js";

// `goTo` is given the id that the card will have after a verdict.
export function showDoubts({ doubt, count, replaced }, id, goTo) {
  // The changed lock starts a build, which refreshes the page. Until then a second click must do nothing.
  async function settle(verdict, noteToShow) {
    disableVerdicts(true);
    goTo(noteToShow);
    const { message } = await (await fetch("link", { method: "POST", body: JSON.stringify(verdict) })).json();
    Object.assign(page.settled, { textContent: message, hidden: false });
  }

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
