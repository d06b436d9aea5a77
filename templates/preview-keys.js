// The keys, which work alike in the page and in the card's frame.
import { frame, page } from "./preview-page.js";

const TEXT_BOX = "input:not([type=checkbox], [type=radio]), textarea";
const PRESSED_BY_SPACE = "button, input, summary, audio";
const WORK_IN_A_TEXT_BOX = ["ArrowUp", "ArrowDown", "Escape"];

// `actions` has a function for each key's name.
export function bindKeys(actions) {
  function onKey(event) {
    const { key, target } = event;
    if (event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches(TEXT_BOX) ? !WORK_IN_A_TEXT_BOX.includes(key) : key === " " && target.matches(PRESSED_BY_SPACE)) return;
    const action = actions[key] ?? actions[key.toLowerCase()];
    if (action) action(event.preventDefault());
  }

  // Space presses a control that was reached with Tab, but one that was clicked gives up the focus.
  function onClick({ detail, view }) {
    if (!detail) return;
    setTimeout(() => {
      const focused = view.document.activeElement;
      if (!focused.matches(`${TEXT_BOX}, select, iframe, body, #notes`)) focused.blur();
    });
  }

  for (const view of [window, frame]) {
    view.addEventListener("keydown", onKey);
    view.addEventListener("click", onClick, true);
  }
  page.search.addEventListener("keydown", ({ key }) => key === "Enter" && page.notes.focus());
}
