"""A new project of each generator, as its own command makes it, and a strict build of it."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag

DOCUSAURUS = "create-docusaurus@3.10.2"
HUGO_LAYOUT = """<!DOCTYPE html><meta charset="utf-8"><title>{{ .Title }}</title>
<main><h1>{{ .Title }}</h1>{{ .Content }}</main>"""


@dataclass
class Project:
    root: Path
    content: str
    command: list[str]
    built: str
    main: str

    @property
    def out(self) -> Path:
        return self.root / self.content / "faq"

    def build(self) -> None:
        log = call(*self.command, cwd=self.root)
        # Sass complains of the stock Jekyll theme, whatever the pages are.
        assert not re.search(r"(?<!deprecation )\b(warn|warning|error)\b", log, re.I), log[:3000]

    def file(self, name: str) -> Path:
        folder = self.root / self.built / "faq"
        flat = folder / f"{name}.html"
        return flat if flat.exists() else folder / name / "index.html"

    def page(self, name: str) -> tuple[BeautifulSoup, Tag]:
        """The whole built page, and the part that was made of ours."""
        page = BeautifulSoup(self.file(name).read_text(), "html5lib")
        return page, page.select_one(self.main)


def call(*command: str, cwd: Path) -> str:
    environment = os.environ | {"LC_ALL": "C.UTF-8", "NO_UPDATE_NOTIFIER": "1"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def mkdocs(root: Path, settings: str = "") -> Project:
    call(sys.executable, "-m", "mkdocs", "new", ".", cwd=root)
    with (root / "mkdocs.yml").open("a") as file:
        file.write(f"validation: {{anchors: warn, unrecognized_links: warn}}\n{settings}")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    return Project(root, "docs", command, "site", "[role=main]")


def mkdocs_with_extensions(root: Path) -> Project:
    names = "arithmatex caret critic emoji fancylists inlinehilite keys magiclink mark snippets"
    names += " smartsymbols superfences tasklist tilde details tabbed"
    extensions = ["extra", "admonition", *(f"pymdownx.{name}" for name in names.split())]
    return mkdocs(root, f"markdown_extensions: [{', '.join(extensions)}]\n")


def sphinx(root: Path) -> Project:
    quickstart = ["-m", "sphinx.cmd.quickstart", "-q", "-p", "Site", "-a", "Us"]
    call(sys.executable, *quickstart, "--extensions", "myst_parser", cwd=root)
    command = [sys.executable, "-m", "sphinx", "-W", "-n", "-q", ".", "_build"]
    return Project(root, ".", command, "_build", "[role=main]")


def hugo(root: Path) -> Project:
    """A new Hugo site has no theme, so it gets the least that shows a page."""
    call("hugo", "new", "site", ".", cwd=root)
    (root / "layouts/_default").mkdir(parents=True, exist_ok=True)
    for name in ("single", "list"):
        (root / f"layouts/_default/{name}.html").write_text(HUGO_LAYOUT)
    return Project(root, "content", ["hugo", "--panicOnWarning"], "public", "main")


def jekyll(root: Path) -> Project:
    call("jekyll", "new", "--skip-bundle", ".", cwd=root)
    (root / "Gemfile").unlink()  # The gems are the system's.
    return Project(root, ".", ["jekyll", "build", "--strict_front_matter"], "_site", "main")


def docusaurus(root: Path) -> Project:
    """`root` may be kept from an earlier run, as installing takes longer than all else."""
    site = root / "site"
    if not (site / "node_modules/.package-lock.json").exists():
        shutil.rmtree(site, ignore_errors=True)
        options = ["--javascript", "--skip-install", "--package-manager", "npm"]
        call("npx", "--yes", DOCUSAURUS, "site", "classic", *options, cwd=root)
        call("npm", "install", "--no-audit", "--no-fund", cwd=site)
    shutil.rmtree(site / "docs/faq", ignore_errors=True)
    # Any warning fails a build, but those of Node about its own features are not about our pages.
    command = ["env", "NODE_NO_WARNINGS=1", "npx", "docusaurus", "build"]
    return Project(site, "docs", command, "build/docs", ".theme-doc-markdown")
