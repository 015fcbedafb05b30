// Puts the text of a pupil's own file into the editor.

import { request, timeLimit } from "../session.js";

const MOST_BYTES = 20 * 2 ** 20;
const SEND_TIMEOUT_MS = 120000; // a whole class may be sending pictures over one weak network
const TOO_BIG = "That file is too big. Take out the pictures, then try again.";
const NOT_SENT = "Your file did not arrive. Your writing is still here. Try again in a moment.";

export function offerUpload(textarea, { replaceText, showProblem }) {
  const [button, input, state] = ["upload", "upload-file", "upload-state"].map((id) => document.getElementById(id));

  function say(message, isWaiting = false) {
    state.textContent = message;
    state.className = message ? `notice ${isWaiting ? "waiting" : "success"}` : "";
  }

  async function read(file) {
    if (file.size > MOST_BYTES) return { error: TOO_BIG };
    const body = new FormData();
    body.set("file", file);
    body.set("replaced", textarea.value);
    const options = { method: "POST", body, signal: timeLimit(SEND_TIMEOUT_MS) };
    return request(button.dataset.url, options).then((response) => response.json()).catch(() => ({}));
  }

  button.addEventListener("click", () => textarea.readOnly || input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    if (!file) return;
    const hadText = Boolean(textarea.value.trim());
    textarea.readOnly = true; // what is typed now would be neither kept nor in the file
    say("Opening your file…", true);
    const { text, error = NOT_SENT } = await read(file);
    textarea.readOnly = false;
    showProblem(text ? "" : error);
    if (!text) return say("");
    replaceText(text);
    say(`Your file is in the box.${hadText ? " What you wrote before is in Earlier versions." : ""}`);
    textarea.addEventListener("input", () => say(""), { once: true });
  });
}
