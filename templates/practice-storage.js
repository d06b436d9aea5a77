// Keeps progress on the device. A question's key is a digest of all its variants, so its progress fits no other.
// Where storage is refused or full, progress lasts until the page is closed, and the page says so.
function withStorage(key, use) {
  try {
    return key ? use(localStorage, "cardwright-practice-1-" + key) : null;
  } catch (refused) {
    show(byId("unsaved"), true);
    return null;
  }
}

function loadProgress(key) {
  return withStorage(key, (storage, name) => JSON.parse(storage.getItem(name)));
}

function saveProgress(key, progress) {
  withStorage(key, (storage, name) => storage.setItem(name, JSON.stringify(progress)));
}
