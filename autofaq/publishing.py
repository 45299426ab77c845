"""The choices that decide how FAQs are published. Changing one reruns no model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Format = Literal["html", "markdown", "fragment", "mkdocs", "hugo", "jekyll", "docusaurus", "sphinx"]
Order = Literal["rank", "section"]


@dataclass(frozen=True, kw_only=True)
class Publishing:
    """`site_url` is where readers find the output folder, and `title` names the FAQ as a whole.

    A file in `templates` takes the place of the built-in one of its name.
    """

    formats: tuple[Format, ...] = ("html", "markdown")
    order: Order = "rank"
    site_url: str | None = None
    title: str | None = None
    templates: Path | None = None
