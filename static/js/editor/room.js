// Says how much room the writing page has, measured in its own text size, so that larger text gets a simpler
// layout. Safari 15.4 has no container queries. It is no module, so that it runs before the page is drawn.
{
  const root = document.documentElement;
  const WIDE_FROM_REM = 68;
  const MEDIUM_FROM_REM = 46;

  const measure = () => {
    const rem = innerWidth / parseFloat(getComputedStyle(root).fontSize);
    root.dataset.room = rem >= WIDE_FROM_REM ? "wide" : rem >= MEDIUM_FROM_REM ? "medium" : "narrow";
  };

  measure();
  addEventListener("resize", measure);
  new MutationObserver(measure).observe(root, { attributeFilter: ["data-text-size"] });
}
