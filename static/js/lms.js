// The few pages that stand between an LMS and Draftlight. In the LMS's frame they use no cookie and no storage.

const ASK_EVERY_MS = 1500;
const ASK_FOR_MS = 3 * 3600 * 1000; // as long as the server keeps a launch

const open = document.getElementById("open");
const answer = document.getElementById("answer");

/** If the new tab turns out to be a teacher's who chooses a task, this frame takes the choice to the LMS. */
async function waitForChoice({ choiceUrl, secret }) {
  const endsAt = Date.now() + ASK_FOR_MS;
  while (Date.now() < endsAt) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const reply = await fetch(choiceUrl, { method: "POST", body: new URLSearchParams({ secret }), credentials: "omit" })
      .then((response) => response.json())
      .catch(() => ({ is_waiting: true }));
    if (reply.jwt) {
      answer.action = reply.url;
      answer.elements.JWT.value = reply.jwt;
      answer.submit();
    }
    if (!reply.is_waiting) return;
  }
}

function noteOpened() {
  document.getElementById("opened").hidden = false;
  waitForChoice(open.dataset);
}

if (open && window.top === window) location.replace(open.dataset.unframed);
open?.addEventListener("click", noteOpened, { once: true });
open?.addEventListener("auxclick", noteOpened, { once: true });

if (answer && "sendNow" in answer.dataset) answer.submit();

document.getElementById("finish")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
