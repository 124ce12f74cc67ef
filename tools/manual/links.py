"""Finds the links and pictures of the built manual that lead nowhere."""

from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.anchors = {""}
        self.links: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors |= {value for name, value in attrs if name == "id" and value}
        self.links |= {value for name, value in attrs if name in ("href", "src") and value}


@cache
def page_of(file: Path) -> Page:
    page = Page()
    page.feed(file.read_text())
    return page


def leads_somewhere(link: str, file: Path) -> bool:
    address = urlsplit(link)
    if address.scheme:
        return True
    target = (file.parent / unquote(address.path)).resolve() if address.path else file
    return target.exists() and (not address.fragment or address.fragment in page_of(target).anchors)


def broken_links(site: Path) -> list[str]:
    return [f"{file.relative_to(site)}: {link}" for file in [site / "index.html", *site.glob("docs/*.html")]
            for link in sorted(page_of(file).links) if not leads_somewhere(link, file)]
