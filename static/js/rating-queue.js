// Rating by keyboard. The keys work only while the form has the focus.

const scales = () => [...document.querySelectorAll("#rating .scale")];

function focusOn(scale) {
  (scale?.querySelector(":checked") ?? scale?.querySelector("input") ?? document.getElementById("save"))?.focus();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const form = target.closest("#rating");
  if (!form || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = scales();
  const scale = target.closest(".scale");
  const at = scale ? all.indexOf(scale) : all.length;
  // A held key, or one typed while the next answer loads, must not rate what nobody has read.
  const isIgnored = event.repeat || form.matches(".htmx-request");
  let act;
  if (/^[1-6]$/.test(key) && scale) {
    act = () => {
      scale.querySelector(`[value="${key}"]`).checked = true;
      focusOn(all[at + 1]);
    };
  } else if (key === "Backspace") act = () => focusOn(all[Math.max(at - 1, 0)]);
  else if (key.toLowerCase() === "s") act = () => form.querySelector("#skip")?.click();
  if (!act) return;
  event.preventDefault();
  if (!isIgnored) act();
});

const start = () => focusOn(scales()[0]);
document.addEventListener("htmx:afterSwap", start);
start();
