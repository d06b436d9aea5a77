// Keeps progress on the device. A question's key is a digest of all its variants, so its progress fits no other.
// Where storage is refused or full, progress lasts until the page is closed, and the page says so.
const STORAGE_PREFIX = "cardwright-practice-1-";

function withStorage(key, use) {
  try {
    return key ? use(localStorage, STORAGE_PREFIX + key) : null;
  } catch (refused) {
    show(byId("unsaved"), true);
    return null;
  }
}

// Gives null for a damaged record too, so that its question starts afresh.
function loadProgress(key, variants) {
  const text = withStorage(key, (storage, name) => storage.getItem(name));
  const isShare = (share) => typeof share === "number" && share >= 0 && share <= 1;
  try {
    const { turn, earlier, responses, step, ownMark } = JSON.parse(text);
    const isSound = Number.isInteger(turn) && variants[turn] && earlier.every(isShare) && responses.every((response) => response.includes)
      && ["open", "checked", "shown"].includes(step) && [null, 0, 1].includes(ownMark);
    return isSound ? { turn, earlier, responses, step, ownMark } : null;
  } catch (damaged) {
    return null;
  }
}

function saveProgress(key, progress) {
  withStorage(key, (storage, name) => storage.setItem(name, JSON.stringify(progress)));
}

// A tab that did not follow the others would save its stale progress over theirs.
function onSaveInAnotherTab(key, follow) {
  addEventListener("storage", (event) => event.key === STORAGE_PREFIX + key && follow());
}
