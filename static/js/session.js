// Keeps a page tied to the user whom it was made for, on a laptop that others share.

export const userId = document.body.dataset.user;
const WHO_IS_HERE = "draftlight:user";
const REQUEST_TIMEOUT_MS = 15000;
const SIGN_OUT_WAIT_MS = 2000;
const SIGN_OUT_RETRY_MS = 3000;
// The server ends the sign-in of any request that has this cookie, and then removes it.
const SIGNING_OUT = "draftlight_signing_out=1";
const SIGNING_OUT_SECONDS = 365 * 24 * 3600; // it must outlast a sign-in that the browser restores

/** Each is called as the page is wiped, and again before each try to sign out. It may find the page gone. */
export const beforeLeaving = [];
let signingIn = null;
let isWiped = false;

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

export function sessionHeaders() {
  return { "X-Draftlight-User": userId, "X-CSRFToken": csrfToken() };
}

/** Safari 15.4 has no AbortSignal.timeout, and a save that never ends would hold up all later ones. */
export function timeLimit(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** One request in this page's name. Rejects when the server cannot be reached. */
export function send(url, options = {}) {
  return fetch(url, { headers: sessionHeaders(), signal: timeLimit(REQUEST_TIMEOUT_MS), ...options });
}

/** Like `send`, but if the sign-in has ended it asks for the password and then tries again. */
export async function request(url, options) {
  for (;;) {
    const response = await send(url, options).finally(stopIfWiped);
    if (response.status !== 401) return response;
    await ensureSignedIn();
  }
}

/** Never resolves on a wiped page, whose scripts have nowhere to show an answer. */
function stopIfWiped() {
  return isWiped ? new Promise(() => {}) : null;
}

function isSigningOut() {
  return document.cookie.split("; ").includes(SIGNING_OUT);
}

/** Resolves once this page's user is signed in; never, if someone else is. */
export async function ensureSignedIn() {
  if (isSigningOut()) return new Promise(wipePage);
  const { user } = await (await send(document.body.dataset.sessionUrl)).json();
  if (String(user) === userId && !isWiped) return;
  if (user !== null || isWiped) return new Promise(wipePage);
  signingIn ??= askForPassword().finally(() => (signingIn = null));
  await signingIn;
}

function askForPassword() {
  const dialog = document.getElementById("sign-in-again-template").content.firstElementChild.cloneNode(true);
  const form = dialog.querySelector("form");
  const focused = document.activeElement;
  document.body.classList.add("is-locked");
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  return new Promise((resolve) => {
    const finish = () => {
      if (!dialog.isConnected) return;
      dialog.remove();
      document.body.classList.remove("is-locked");
      (focused === document.body ? document.querySelector("main textarea") : focused)?.focus({ preventScroll: true });
      resolve();
    };
    // They may sign in from another tab instead.
    addEventListener("storage", ({ key, newValue }) => key === WHO_IS_HERE && newValue?.startsWith(`${userId}:`) && finish());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const response = await send(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
      if (response?.ok) return finish();
      const reply = await response?.json().catch(() => null);
      form.querySelector(".errorlist").textContent = reply?.error ?? "No connection. Try again in a moment.";
    });
  });
}

function saveLastWords() {
  const saved = Promise.allSettled(beforeLeaving.map(async (finish) => finish()));
  return Promise.race([saved, pause(SIGN_OUT_WAIT_MS)]);
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function wipePage() {
  if (isWiped) return null;
  isWiped = true;
  const saved = saveLastWords();
  document.title = "Signed out · Draftlight";
  delete document.body.dataset.deviceKey;
  document.body.classList.remove("is-locked");
  document.body.innerHTML =
    '<main class="narrow"><div class="card stack"><h1>This page is signed out</h1>' +
    '<p><a class="button primary" href="/">Go to the first page</a></p></div></main>';
  return saved;
}

function tellOtherTabs(who) {
  try {
    localStorage.setItem(WHO_IS_HERE, `${who}:${Date.now()}`);
  } catch {
    // Storage is switched off; those tabs find out when they are next shown.
  }
}

/** With no connection it keeps trying; if the tab is closed, the cookie finishes it. */
export async function signOut(form) {
  const { action, dataset } = form;
  const notice = document.getElementById("signing-out-template").content.cloneNode(true);
  document.cookie = `${SIGNING_OUT}; path=/; max-age=${SIGNING_OUT_SECONDS}; samesite=lax`;
  tellOtherTabs("nobody");
  const saved = wipePage();
  document.body.replaceChildren(notice);
  document.body.hidden = false;
  await saved;
  while (isSigningOut()) {
    const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, redirect: "manual" };
    await send(action, options).catch(() => {});
    if (!isSigningOut()) break;
    document.getElementById("signing-out").hidden = true;
    document.getElementById("signed-out-offline").hidden = false;
    await pause(SIGN_OUT_RETRY_MS);
    if (isSigningOut()) await saveLastWords();
  }
  location.replace(dataset.signOut);
}

// Some browsers keep a left page in memory for Back, whatever its headers say.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (userId) {
  if (isSigningOut()) addEventListener("load", wipePage); // it was on its way when Sign out was pressed
  else tellOtherTabs(userId);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === WHO_IS_HERE && !newValue?.startsWith(`${userId}:`)) wipePage();
  });
  document.addEventListener("visibilitychange", () => document.hidden || ensureSignedIn().catch(() => {}));
  addEventListener("focus", () => isSigningOut() && wipePage());
}
