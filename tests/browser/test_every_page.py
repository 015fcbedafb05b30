from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.steps import sign_in
from tests.permissions.routes import ALLOWED, addresses

VIEWERS = ("stranger", "pupil", "teacher", "admin")
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# Sifted in the browser, since a whole report is slow to send.
SERIOUS_VIOLATIONS = """async (options) => (await axe.run(options)).violations
    .filter((one) => ["serious", "critical"].includes(one.impact))
    .map((one) => [one.id, one.nodes[0].html.slice(0, 150)])"""
WIDTHS = {"pupil": (768, 375), "stranger": (768, 375), "teacher": (768,), "admin": (768,)}


def test_no_page_has_a_serious_violation_or_scrolls_sideways(new_device, school, client_for):
    urls, problems, visited = addresses(school), [], set()
    for viewer in VIEWERS:
        user, page = getattr(school, viewer, None), new_device()
        client = client_for(user)
        if user:
            sign_in(page, user)
        page.add_init_script(AXE_SCRIPT)
        for name, url in urls:
            if url in visited or viewer not in ALLOWED[name]:
                continue
            visited.add(url)
            response = client.get(url)
            if (
                response.status_code != 200
                or response.streaming
                or not response.content.startswith(b"<!doctype")
            ):
                continue
            page.set_viewport_size({"width": 1366, "height": 768})
            page.goto(url)
            problems += [(url, *violation) for violation in page.evaluate(SERIOUS_VIOLATIONS, WCAG)]
            for width in WIDTHS[viewer]:
                page.set_viewport_size({"width": width, "height": 900})
                if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                    problems.append((url, f"too wide at {width}"))
    assert problems == []
