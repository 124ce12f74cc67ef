"""The command line of tools/docs."""

import argparse
import json
import tempfile
from pathlib import Path

from packager.cache import ROOT, Failure, run
from packager.cli import lay_out, write_folder

from .links import broken_links
from .pages import navigation, stage_pages
from .reference import build_reference

HERE = Path(__file__).resolve().parent


def build_pages(site: Path, has_gallery: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pages = Path(folder, "pages")
        stage_pages(pages, has_gallery)
        settings = {
            "site_name": "Relief", "docs_dir": str(pages), "site_dir": str(site), "use_directory_urls": False,
            "nav": [{"Overview": "index.md"}, *navigation(), {"API reference": "reference/annotated.html"}],
            "theme": {"name": "material", "font": False, "palette": {"primary": "blue grey"}},
            "markdown_extensions": ["tables", "pymdownx.superfences", {"toc": {"permalink": True}}]}
        Path(folder, "mkdocs.yml").write_text(json.dumps(settings))  # JSON is also YAML.
        run(["/usr/bin/mkdocs", "build", "--quiet"], Path(folder))


def build_site(site: Path, out: Path, has_gallery: bool) -> str:
    build_pages(site, has_gallery)
    build_reference(site / "reference")
    if has_gallery:
        (site / "play").mkdir()
        lay_out("web", HERE / "gallery", site / "play", out)
    if faults := broken_links(site):
        raise Failure("the manual has broken links:\n" + "\n".join(faults))
    return f"To read it: python3 -m http.server --directory {out}"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tools/docs", description="Builds the manual as a site.")
    parser.add_argument("--out", type=Path, default=ROOT / "build-docs/site", metavar="DIR",
                        help="where the site goes (default: build-docs/site)")
    parser.add_argument("--no-web", action="store_true",
                        help="leave out the gallery's web build, which takes some minutes at first")
    options = parser.parse_args(arguments)
    out = options.out.resolve()
    return write_folder(out, lambda site: build_site(site, out, not options.no_web), "site")
