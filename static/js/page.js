// What every page does.

import "./clashes.js";
import { TOKEN_FIELD, tokenFor } from "./once.js";
import { csrfToken, ensureSignedIn, sessionHeaders, signOut, userId } from "./session.js";
import { sendLeftovers } from "./unsent.js";

const NO_CONNECTION = "No connection. What you typed is still here; try again in a moment.";
const cleared = new WeakSet();

function showProblem(message) {
  const notice = document.getElementById("page-problem");
  if (message && document.querySelector("dialog[open]")) alert(message); // the page is behind the dialog
  if (!notice) return;
  notice.textContent = message;
  notice.hidden = !message;
}

function stamp(form, submitter) {
  const pressed = [submitter?.name, submitter?.value ?? ""];
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  form.elements.csrfmiddlewaretoken.value = csrfToken();
  form.elements[TOKEN_FIELD].value = tokenFor(url, [...new FormData(form), pressed]);
}

function sendAgain(form, submitter) {
  if (!submitter) {
    stamp(form);
    return form.submit();
  }
  cleared.add(form);
  submitter.click();
  cleared.delete(form);
}

// A form is sent only once the sign-in is known to hold, so what was typed is never lost to a redirect.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  const method = event.submitter?.getAttribute("formmethod") ?? form.method;
  if (event.defaultPrevented || method !== "post") return;
  if (!userId || cleared.has(form)) return stamp(form, event.submitter);
  event.preventDefault();
  if ("signOut" in form.dataset) return signOut(form);
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) return;
  form.setAttribute("aria-busy", "true"); // a double click sends it once
  try {
    await ensureSignedIn();
    sendAgain(form, event.submitter);
  } catch {
    showProblem(NO_CONNECTION);
  }
  setTimeout(() => form.removeAttribute("aria-busy"), 1500);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-close]")) target.closest("dialog").close();
  document.getElementById(target.closest("[data-open]")?.dataset.open)?.showModal();
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, sessionHeaders());
  detail.parameters.delete("csrfmiddlewaretoken"); // the header has the current one
});
document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (xhr.status === 401) ensureSignedIn().catch(() => {});
  else if (xhr.status === 422) showProblem(JSON.parse(xhr.responseText).error);
  else showProblem(successful ? "" : NO_CONNECTION);
});

for (const link of document.querySelectorAll(".site-header nav a")) {
  const isHere = link.pathname === "/" ? location.pathname === "/" : location.pathname.startsWith(link.pathname);
  if (isHere) link.setAttribute("aria-current", "true");
}

for (const tab of document.querySelectorAll(".tabs a")) {
  if (tab.pathname === location.pathname && !tab.hasAttribute("aria-current")) tab.setAttribute("aria-current", "page");
}

if (document.body.dataset.deviceKey && !document.querySelector("[data-save-url]")) sendLeftovers();
