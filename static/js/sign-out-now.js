// Takes the first steps of `signOut` in session.js, in case the network fails while the modules are loading.
// It is no module itself, so that it runs before the page is drawn.

addEventListener(
  "submit",
  ({ target }) => {
    if (!("signOut" in target.dataset)) return;
    const year = 365 * 24 * 3600; // it must outlast a sign-in that the browser restores
    document.cookie = `draftlight_signing_out=1; path=/; max-age=${year}; samesite=lax`;
    document.body.hidden = true;
    try {
      localStorage.setItem("draftlight:user", `nobody:${Date.now()}`);
    } catch {
      // Storage is switched off; other tabs see the cookie when they are next shown.
    }
  },
  { capture: true },
);
