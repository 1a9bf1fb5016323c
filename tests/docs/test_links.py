"""Every relative link of the manual leads to a file, and to a heading in it."""

import json
import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*.ipynb")]


@cache
def tokens(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    return MarkdownIt().enable("table").parse(text)


def anchors(page):
    """Gives the anchors that GitHub makes of the headings. One that recurs is numbered."""
    seen = Counter()
    for before, token in zip(tokens(page), tokens(page)[1:], strict=False):
        if before.type == "heading_open":
            title = "".join(child.content for child in token.children)
            anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def broken_links(page):
    children = (child for token in tokens(page) for child in token.children or ())
    for link in filter(None, (one.attrs.get("href") or one.attrs.get("src") for one in children)):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        anchor = unquote(parts.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    (page := tmp_path / "a.md").write_text(
        "# Use `--this`, too\n# Again\n# Again\n```\n# comment\n[code](no.md)\n```\n"
        "[a](#use---this-too) [b](a.md#again-1) [c](https://example.org/#x)\n"
        "[d](b.md) ![e](b.png) [f](a.md#comment) [over\ntwo lines](#gone)"
    )
    assert list(broken_links(page)) == ["b.md", "b.png", "a.md#comment", "#gone"]
