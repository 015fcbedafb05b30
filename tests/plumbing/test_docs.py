import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            yield page, (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page.name, target.name, anchor)
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    listed = {target for page, target, _ in links() if page == PAGES[0]}
    assert [page.name for page in PAGES[1:] if not {page, page.parent} & listed] == []


def test_every_setting_is_in_the_manual():
    sources = [ROOT / "run", *(ROOT / "draftlight").rglob("*.py"), *(ROOT / "scoring").rglob("*.py")]
    used = {
        name for one in sources for name in re.findall(r"\bDRAFTLIGHT_\w+", one.read_text(encoding="utf-8"))
    }
    assert used - set(re.findall(r"DRAFTLIGHT_\w+", prose(ROOT / "docs/settings.md"))) == set()
