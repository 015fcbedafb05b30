// Words that can no longer go into their box, because the work was handed in or the task was withdrawn.

const GONE = { outcome: "gone", error: "This task is not here any more, so your newest words could not be saved." };
const TITLES = { closed: "This is handed in", withdrawn: "This task is closed", gone: "This task is closed" };

/** A save's answer. Only this site's own "not found" is final: a proxy or a wifi portal may send one too. */
export function readReply(response) {
  const isPage = !response.headers.get("Content-Type")?.includes("json");
  return response.status === 404 && isPage && response.headers.has("Content-Security-Policy") ? GONE : response.json();
}

export function isFinal(reply) {
  return reply?.outcome in TITLES;
}

/** For work that is now handed in: the page says so at its top, and a reload would go back down. */
export function reloadFromTop() {
  history.scrollRestoration = "manual";
  scrollTo(0, 0);
  location.reload();
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows the words, to read and copy. `release` is called once they no longer need this browser's copy. */
export function showStranded({ outcome, error }, text, release, { leavesPage = false } = {}) {
  const isKept = outcome !== "gone";
  if (isKept) release();
  const words = element("textarea", { value: text, readOnly: true, rows: 8 });
  words.setAttribute("aria-label", "Your newest words");
  const copy = element("button", { className: "button" }, "Copy my words");
  copy.addEventListener("click", () => {
    words.select();
    // The newer clipboard interface needs HTTPS, which a classroom's server may not have.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const done = element("button", { className: "button primary" }, "OK");
  const dialog = element(
    "dialog",
    { className: "card wide" },
    element(
      "div",
      { className: "stack" },
      element("h2", {}, TITLES[outcome]),
      element("p", {}, outcome === "closed" ? error : `${error} You can copy your words.`),
      words,
      element("div", { className: "row" }, done, copy),
    ),
  );
  dialog.setAttribute("aria-label", TITLES[outcome]);
  // A key that was meant for the writing box must not close it unread.
  dialog.addEventListener("close", () => dialog.showModal());
  done.addEventListener("click", () => {
    release();
    dialog.remove();
    if (outcome === "closed") reloadFromTop();
    else if (leavesPage) location.assign("/");
  });
  document.body.append(dialog);
  dialog.showModal();
  words.focus();
}
