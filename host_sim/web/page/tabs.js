// One tab owns the storage. Any other waits behind a notice, and takes over when it is used.

import { element } from "./element.js";

/** `readAfresh` must replace all that the page has read from the storage. It is called at once too. */
export function takeTurnsWithOtherTabs(storage, readAfresh) {
  const notice = element("other-tab");

  function takeOver() {
    storage.takeOver();
    notice.close();
    readAfresh();
  }

  function wait() {
    if (!notice.open) notice.showModal();
  }

  function onUse() {
    if (notice.open || !storage.owned) takeOver();
  }

  // The former owner's last writes may arrive after this tab has taken over.
  storage.watch(() => (storage.owned ? takeOver() : wait()));
  addEventListener("focus", onUse);
  addEventListener("pageshow", ({ persisted }) => persisted && onUse()); // back from the history
  notice.onclick = notice.oncancel = onUse;

  // A tab that opens in the background must not interrupt a game in another.
  if (document.hidden && !storage.owned) {
    readAfresh();
    wait();
  } else {
    takeOver();
  }
}
