// The browser's half of "a form acts once": a repeat carries the first one's token, and a new act has its own.

export const TOKEN_FIELD = "form_token";
const TOKEN_HEADER = "X-Draftlight-Form-Token";
// The same values this soon after their answer are a bounced key, or a press that htmx had queued.
const REPEAT_WITHIN_MS = 500;

let last = null;

function describe(url, entries) {
  const values = [...entries].filter(([name]) => name !== TOKEN_FIELD && name !== "csrfmiddlewaretoken");
  return JSON.stringify([url, values.map(([name, value]) => [name, value.name ?? value, value.size])]);
}

/** The last token again if the same was sent last and has not been answered; otherwise a new one. */
export function tokenFor(url, entries) {
  const sent = describe(url, entries);
  const isOpen = last?.answeredAt === undefined || performance.now() - last.answeredAt < REPEAT_WITHIN_MS;
  const token = last?.sent === sent && isOpen ? last.token : crypto.getRandomValues(new Uint32Array(5)).join("-");
  last = { sent, token };
  return token;
}

// On the window, so that it comes after any page's own change to the request.
addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.parameters.delete(TOKEN_FIELD);
  detail.headers[TOKEN_HEADER] = tokenFor(detail.path, detail.formData);
});

// Not htmx:afterRequest, which is lost when another answer has replaced the form meanwhile.
addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const sending = requestConfig.verb === "post" ? last : {};
  xhr.addEventListener("load", () => {
    if (xhr.status < 500) sending.answeredAt = performance.now(); // a proxy's error leaves open what was done
  });
});

// After a quick answer, the second click of a double click falls on whatever has taken the button's place.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest?.("button");
    const submits = button?.type === "submit" && button.form?.matches("[method=post], [hx-post]");
    if (event.detail < 2 || !(submits || button?.matches("[hx-post]"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
