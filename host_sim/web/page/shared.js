// Offers the level in a link that was opened. Nothing changes until the visitor chooses.

import { Draft } from "./draft.js";
import { element } from "./element.js";
import { fileStem, isSame, toFile } from "./level.js";
import { holdsLevel, readFragment } from "./link.js";
import { showCells } from "./maze.js";

/** `onPlay` is given a level file. `onEdit` is called once the level has become the drawing. */
export function offerSharedLevels(board, storage, { onOpen, onClose, onPlay, onEdit }) {
  const dialog = element("shared");
  const draft = new Draft(storage);
  let level;

  function readLink(fragment) {
    const { level: sent, fault } = readFragment(fragment);
    if (fault) return { fault };
    const { level: read } = board.checkLevel(toFile(sent), fileStem(sent));
    return read ? { level: read } : { fault: "holds a level that cannot be played" };
  }

  function describe() {
    const replaces = !draft.isBlank && !isSame(draft.level, level);
    const warning = replaces ? " Editing it replaces your own drawing, which stays under Kept levels." : "";
    element("shared-text").textContent = `${level.name}: ${level.target} points pass it.${warning}`;
    element("edit-shared").textContent = replaces ? "Replace my drawing" : "Edit";
  }

  function offer() {
    if (!holdsLevel(location.hash)) return dialog.close();
    const verdict = readLink(location.hash);
    level = verdict.level;
    for (const id of ["shared-maze", "play-shared", "edit-shared"]) element(id).hidden = !level;
    if (level) {
      showCells(element("shared-maze"), level.cells);
      describe();
    } else {
      element("shared-text").textContent = `This link ${verdict.fault}. Ask for it again.`;
    }
    onOpen();
    if (!dialog.open) dialog.showModal();
  }

  // Without its fragment, the page does not ask again at a reload, and the link works again.
  function dismiss() {
    if (holdsLevel(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
    dialog.close();
    onClose();
  }

  element("play-shared").onclick = () => {
    dismiss();
    draft.keep(level);
    onPlay(toFile(level));
  };
  element("edit-shared").onclick = () => {
    dismiss();
    draft.replace(level);
    onEdit();
  };
  element("close-shared").onclick = dialog.oncancel = dismiss;
  addEventListener("hashchange", offer);
  offer();
  return { refresh: () => dialog.open && level && describe() };
}
