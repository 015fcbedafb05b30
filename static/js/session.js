// Keeps a page tied to the user whom it was made for, on a laptop that others share.

export const userId = document.body.dataset.user;
const WHO_IS_HERE = "draftlight:user";
const REQUEST_TIMEOUT_MS = 15000;
const SIGN_OUT_WAIT_MS = 2000;

/** Each is called, and awaited, before the page is signed out or wiped. */
export const beforeLeaving = [];
let signingIn = null;
let isWiped = false;

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

export function sessionHeaders() {
  return { "X-Draftlight-User": userId, "X-CSRFToken": csrfToken() };
}

/** One request in this page's name. Rejects when the server cannot be reached. */
export function send(url, options = {}) {
  return fetch(url, { headers: sessionHeaders(), signal: AbortSignal.timeout?.(REQUEST_TIMEOUT_MS), ...options });
}

/** Like `send`, but if the sign-in has ended it asks for the password and then tries again. */
export async function request(url, options) {
  for (;;) {
    const response = await send(url, options);
    if (response.status !== 401) return response;
    await ensureSignedIn();
  }
}

/** Resolves once this page's user is signed in; never, if someone else is. */
export async function ensureSignedIn() {
  const { user } = await (await send(document.body.dataset.sessionUrl)).json();
  if (String(user) === userId && !isWiped) return;
  if (user !== null || isWiped) return new Promise(wipePage);
  signingIn ??= askForPassword().finally(() => (signingIn = null));
  await signingIn;
}

function askForPassword() {
  const dialog = document.getElementById("sign-in-again-template").content.firstElementChild.cloneNode(true);
  const form = dialog.querySelector("form");
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  return new Promise((resolve) => {
    const finish = () => {
      dialog.remove();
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

function wipePage() {
  if (isWiped) return;
  isWiped = true;
  beforeLeaving.forEach((finish) => finish());
  document.title = "Signed out · Draftlight";
  delete document.body.dataset.deviceKey;
  document.body.innerHTML =
    '<main class="narrow"><div class="card stack"><h1>This page is signed out</h1>' +
    '<p><a class="button primary" href="/">Go to the first page</a></p></div></main>';
}

function tellOtherTabs(who) {
  try {
    localStorage.setItem(WHO_IS_HERE, `${who}:${Date.now()}`);
  } catch {
    // Storage is switched off; those tabs find out when they are next shown.
  }
}

export async function signOut(form) {
  const saved = Promise.allSettled(beforeLeaving.map((finish) => finish()));
  await Promise.race([saved, new Promise((resolve) => setTimeout(resolve, SIGN_OUT_WAIT_MS))]);
  tellOtherTabs("nobody");
  form.elements.csrfmiddlewaretoken.value = csrfToken();
  form.submit();
}

if (userId) {
  tellOtherTabs(userId);
  addEventListener("storage", ({ key, newValue }) => {
    if (key === WHO_IS_HERE && !newValue?.startsWith(`${userId}:`)) wipePage();
  });
  document.addEventListener("visibilitychange", () => document.hidden || ensureSignedIn().catch(() => {}));
  // Some browsers keep a left page in memory for Back, whatever its headers say.
  addEventListener("pagehide", () => (document.body.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
