// Whether the panel can be seen. A pinch may have put it off screen, or a window shrunk it.

import { element } from "./element.js";

const MAY_BE_CUT = 1 / 32; // of its height: half a row of LEDs
const LEAST_HEIGHT = 48; // three pixels an LED

export function panelInView() {
  const { left, top, right, bottom, height } = element("panel").getBoundingClientRect();
  const { offsetLeft: x, offsetTop: y, width: across, height: down } = visualViewport;
  const cut = Math.max(x - left, y - top, right - x - across, bottom - y - down);
  return height >= LEAST_HEIGHT && cut <= MAY_BE_CUT * height;
}

export function showPanel() {
  if (!panelInView()) element("panel").scrollIntoView({ block: "center", inline: "center" });
}

/** Says why the game waits, at the top of whatever part of the page is on screen. */
export function showWaiting(waits) {
  element("waiting").hidden = !waits;
  if (!waits) return;
  const { offsetLeft, offsetTop, scale } = visualViewport;
  element("waiting").style.transform = `translate(${offsetLeft}px, ${offsetTop}px) scale(${1 / scale})`;
}
