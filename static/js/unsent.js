// Edits that the server has not confirmed, kept sealed in this browser: one for each tab.

import { seal, unseal } from "./seal.js";
import { send, userId } from "./session.js";
import { isFinal, readReply, showStranded } from "./stranded.js";

const deviceKey = document.body.dataset.deviceKey;
const PREFIX = `draftlight:unsent:${userId}:`;

/** False when storage is full or switched off. */
export function keep(url, edit) {
  try {
    localStorage.setItem(PREFIX + edit.editor, seal(deviceKey, { url, edit, time: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function forget(editor) {
  try {
    localStorage.removeItem(PREFIX + editor);
  } catch {
    // Storage is switched off, so it holds nothing.
  }
}

function read(name) {
  try {
    return unseal(deviceKey, localStorage.getItem(name));
  } catch {
    return null; // from another site that once had this address
  }
}

/** This user's unsent edits, oldest first. */
export function leftovers() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return names.map(read).filter(Boolean).sort((a, b) => a.time - b.time);
  } catch {
    return [];
  }
}

/** Sends what closed tabs left behind. On a conflict (409) the server keeps it as an earlier version. */
export async function sendLeftovers(entries = leftovers()) {
  for (const { url, edit } of entries) {
    const reply = await send(url, { method: "POST", body: JSON.stringify(edit) }).then(readReply).catch(() => null);
    const release = () => read(PREFIX + edit.editor)?.edit.sequence === edit.sequence && forget(edit.editor);
    if (isFinal(reply)) showStranded(reply, edit.text, release);
    else if (["saved", "conflict"].includes(reply?.outcome)) release();
  }
}
