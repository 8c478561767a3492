// Says so if the page cannot start. It is no module, so it runs even if a module is missing.

function reportFailure(cause) {
  const missing = performance
    .getEntriesByType("resource")
    .filter((file) => file.responseStatus >= 400)
    .map((file) => file.name.split("/").pop());
  const failure = document.getElementById("failure");
  failure.textContent = missing.length
    ? `This site lacks ${[...new Set(missing)].join(", ")}. Publish the whole folder again.`
    : `The game cannot start: ${cause}. It needs its whole folder, on a web server.`;
  failure.hidden = false;
}

function onFailure({ target, message, reason }) {
  const file = target.src ?? target.href;
  if (!file && document.querySelector("[data-state]")) return; // it has started
  const report = () => reportFailure(file ? "a file did not load" : (message ?? reason));
  if (document.readyState === "complete") report();
  else addEventListener("load", report);
}

addEventListener("error", onFailure, { capture: true }); // a file's error does not bubble
addEventListener("unhandledrejection", onFailure);
