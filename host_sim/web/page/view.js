// Whether the panel can be seen. The page scrolls, since the help lies under it.

import { element } from "./element.js";

const MAY_BE_CUT = 1 / 32; // of its height: half a row of LEDs

export function panelInView() {
  const { top, bottom, height } = element("panel").getBoundingClientRect();
  return Math.max(-top, bottom - innerHeight) <= MAY_BE_CUT * height;
}

export function showPanel() {
  if (!panelInView()) scrollTo(0, 0);
}
