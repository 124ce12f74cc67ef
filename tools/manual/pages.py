"""Turns the README and docs/ into the site's pages. What they link to in the repository comes along."""

import os
import re
import shutil
from pathlib import Path

from packager.cache import ROOT, Failure

LINK = re.compile(r"\]\(([^)#\s]+)(#[^)\s]*)?\)")
CODE = re.compile(r"(```.*?```|`[^`\n]*`)", re.DOTALL)
AS_THEY_ARE = {".png", ".jpg", ".wav", ".ogg", ".ttf", ".glb", ".save"}
LANGUAGES = {".cpp": "cpp", ".hpp": "cpp", ".py": "python", ".json": "json", ".html": "html", ".yml": "yaml"}


def navigation() -> list[dict[str, str]]:
    """Returns the pages in the order of the README's table."""
    rows = re.findall(r"^\| \[(.+?)\]\((docs/.+?)\)", (ROOT / "README.md").read_text(), re.MULTILINE)
    return [{title.replace("`", ""): page} for title, page in rows]


def place_of(source: Path) -> Path:
    """Returns where a file or folder of the repository goes among the pages."""
    if source == ROOT / "README.md":
        return Path("index.md")
    place = source.relative_to(ROOT)
    is_kept = source.suffix in AS_THEY_ARE or (source.suffix == ".md" and source.parent == ROOT / "docs")
    return place if is_kept else Path("source", f"{place}.md")


def markdown_of(source: Path) -> str:
    if source.suffix == ".md":
        return source.read_text()
    title = f"# {source.relative_to(ROOT)}\n\n"
    if source.is_dir():
        names = sorted(it.name for it in source.iterdir() if it.name[0] != "." and it.name != "build")
        return title + "".join(f"- [`{name}`]({name})\n" for name in names)
    return f"{title}```{LANGUAGES.get(source.suffix, 'text')}\n{source.read_text()}```\n"


def with_play_links(gallery: str) -> str:
    return re.sub(r"\]\(\.\./examples/(\w+)\.cpp\)",
                  r'\g<0> · <a href="../play/index.html?arg=\1">Run it in the browser</a>', gallery)


def relinked(text: str, source: Path, linked: list[Path]) -> str:
    """Points the text's links at the site's pages, and adds what they lead to to `linked`."""
    def relink(link: re.Match[str]) -> str:
        if ":" in link[1]:
            return link[0]
        target = ((source if source.is_dir() else source.parent) / link[1]).resolve()
        if not target.exists():
            raise Failure(f"{source.relative_to(ROOT)} links to {link[1]}, which is not there")
        linked.append(target)
        return f"]({os.path.relpath(place_of(target), place_of(source).parent)}{link[2] or ''})"

    parts = CODE.split(text)
    parts[::2] = [LINK.sub(relink, part) for part in parts[::2]]
    return "".join(parts)


def stage_pages(folder: Path, has_gallery: bool) -> None:
    waiting = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    while waiting:
        source = waiting.pop()
        page = folder / place_of(source)
        if page.exists():
            continue
        page.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix in AS_THEY_ARE:
            shutil.copyfile(source, page)
            continue
        text = markdown_of(source)
        if has_gallery and source == ROOT / "docs/gallery.md":
            text = with_play_links(text)
        page.write_text(relinked(text, source, waiting))
