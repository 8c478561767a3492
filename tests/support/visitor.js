// Runs before the page does. The page gets a frame only when a test lets time pass.
(() => {
  let now = 0;
  let onFrame;
  Math.random = () => 0.25;
  const realFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    if (callback.name === "onFrame") onFrame = callback;
    else realFrame(callback); // Playwright's own
  };
  window.passTime = (ms) => {
    for (const end = now + ms; now < end; ) onFrame((now = Math.min(end, now + 50)));
  };
  window.readPanel = () => {
    const panel = document.getElementById("panel");
    const pen = new OffscreenCanvas(32, 16).getContext("2d", { willReadFrequently: true });
    pen.imageSmoothingEnabled = false;
    pen.drawImage(panel, 0, 0, 32, 16);
    const { data } = pen.getImageData(0, 0, 32, 16);
    const colour = (_, led) => ".#*@"[(data[4 * led] > 128) + 2 * (data[4 * led + 1] > 128)];
    return Array.from({ length: 512 }, colour).join("");
  };
})();
