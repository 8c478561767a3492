// Says so if the page cannot start, or fails later. It is no module, so it runs even if a module is
// missing. A cached index.html of any earlier build loads it too, and has only #failure to offer.

const buildOf = (page) => page.querySelector("base")?.getAttribute("href");
const hasStarted = () => Boolean(document.querySelector("[data-state]"));

/** Whether the site has a newer build than this page, which then came from a cache. */
async function isOutdated() {
  try {
    const response = await fetch(location.href, { cache: "reload" });
    const build = buildOf(new DOMParser().parseFromString(await response.text(), "text/html"));
    return Boolean(build) && build !== buildOf(document);
  } catch {
    return false;
  }
}

function showFailure(text) {
  const failure = document.getElementById("failure");
  failure.textContent = text;
  failure.hidden = false;
  return failure;
}

async function reportFailedStart(cause) {
  const missing = performance
    .getEntriesByType("resource")
    .filter((file) => file.responseStatus >= 400)
    .map((file) => file.name.split("/").pop());
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!reloaded && (await isOutdated())) return location.reload();
  showFailure(
    missing.length
      ? `This site lacks ${[...new Set(missing)].join(", ")}. Publish the whole folder again.`
      : `The game cannot start: ${cause}. It needs its whole folder, on a web server.`,
  );
}

/** It lies over any dialog until the next click, and then stays in the footer. */
function reportLaterFailure(cause) {
  const failure = showFailure(`Something went wrong: ${cause}. Reload the page.`);
  failure.popover = "auto";
  failure.ontoggle = ({ newState }) => {
    if (newState === "closed") failure.popover = null;
  };
  failure.togglePopover?.(true);
}

function onFailure({ target, message, reason }) {
  const cause = (target.src ?? target.href) ? "a file did not load" : (message ?? reason);
  if (hasStarted()) reportLaterFailure(cause);
  else if (document.readyState === "complete") reportFailedStart(cause);
  else addEventListener("load", () => reportFailedStart(cause));
}

addEventListener("error", onFailure, { capture: true }); // a file's error does not bubble
addEventListener("unhandledrejection", onFailure);
