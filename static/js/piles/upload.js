// Sends a teacher's files as soon as they are dropped or chosen.

import { ensureSignedIn, sessionHeaders } from "../session.js";

const byId = (id) => document.getElementById(id);
const form = byId("pile-form");
const [mostBytes, mostFiles] = [form.dataset.mostBytes, form.dataset.mostFiles].map(Number);
const NOT_SENT = "The files did not arrive. Check the connection, and try again.";

function show({ problem = "", sending = "" }) {
  byId("upload-problem").textContent = problem;
  byId("upload-problem").hidden = !problem;
  byId("choosing").hidden = Boolean(sending);
  byId("sending").hidden = !sending;
  byId("sending-label").textContent = sending;
  if (problem) byId("choose").focus();
}

/** Every file in a dropped file or folder, as [path, file]. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    const batch = await new Promise((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

// Not fetch, which cannot tell how much has been sent.
function post(body) {
  return new Promise((resolve) => {
    const xhr = Object.assign(new XMLHttpRequest(), { responseType: "json", onloadend: () => resolve(xhr.response) });
    xhr.upload.onprogress = ({ loaded, total }) => (form.querySelector("progress").value = loaded / total);
    xhr.open("POST", form.action);
    for (const header of Object.entries(sessionHeaders())) xhr.setRequestHeader(...header);
    xhr.send(body);
  });
}

async function upload(all) {
  const fitting = all.filter(([, file]) => file.size <= mostBytes);
  const paths = (files) => files.map(([path]) => path.replace(/\s/g, " ")).join("\n");
  if (all.length > mostFiles) {
    const [count, most] = [all.length, mostFiles].map((number) => number.toLocaleString("en"));
    return show({ problem: `That is ${count} files, and the most is ${most}. Upload them in parts.` });
  }
  if (fitting.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes) {
    return show({ problem: `Together these files are over ${mostBytes / 2 ** 20} MB. Upload them in parts.` });
  }
  const body = new FormData();
  for (const [, file] of fitting) body.append("files", file);
  body.set("paths", paths(fitting));
  body.set("too_big", paths(all.filter(([, file]) => file.size > mostBytes)));
  show({ sending: `Sending ${all.length} ${all.length === 1 ? "file" : "files"}…` });
  const reply = await ensureSignedIn().then(() => post(body), () => null);
  if (reply?.url) location.assign(reply.url);
  else show({ problem: reply?.error ?? NOT_SENT });
}

byId("choose").addEventListener("click", () => byId("files").click());
byId("files").addEventListener("change", ({ target }) => {
  const files = [...target.files].map((file) => [file.name, file]);
  target.value = ""; // so that the same file can be chosen again
  if (files.length) upload(files);
});

// On the whole page: a file dropped beside the box would otherwise replace the page.
addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("is-over");
});
addEventListener("dragleave", () => form.classList.remove("is-over"));
addEventListener("drop", async (event) => {
  event.preventDefault();
  form.classList.remove("is-over");
  if (!byId("sending").hidden) return;
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  const files = await Promise.all(found).catch(() => null);
  if (files) upload(files.flat());
  else show({ problem: "That folder could not be opened. Choose the files in it instead." });
});
