// Tells a browser that cannot run the other scripts so. It keeps to what any browser can read.
addEventListener("DOMContentLoaded", function () {
  // Each browser got these last of all that the pages need.
  if (window.HTMLDialogElement && [].findLast && CSS.supports("selector(:has(a))")) return;
  document.getElementById("old-browser").removeAttribute("hidden");
});
