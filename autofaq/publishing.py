"""The choices that decide how FAQs are published. Changing one reruns no model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from autofaq.errors import UsageError
lazy from autofaq_crawler.scope import check_url

Format = Literal["html", "markdown", "fragment", "mkdocs", "hugo", "jekyll", "docusaurus", "sphinx"]
Order = Literal["rank", "section"]

# The others each fill a generator's content folder, where any further page would collide.
_COMBINABLE = ("html", "markdown", "fragment")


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

    def __post_init__(self) -> None:
        if isinstance(self.formats, str) or not self.formats:
            raise UsageError("format must be a list of at least one format.")
        for name in self.formats:
            if name not in get_args(Format):
                raise UsageError(f"format must be of {', '.join(get_args(Format))}, not {name!r}.")
            if name not in _COMBINABLE and len(set(self.formats)) > 1:
                raise UsageError(
                    f"format {name} must be the only one, since its files would collide with "
                    "another's; build each into its own output folder."
                )
        if self.order not in get_args(Order):
            raise UsageError(f"order must be rank or section, not {self.order!r}.")
        if self.site_url is not None:
            object.__setattr__(self, "site_url", _folder_url(self.site_url))
        if self.title is not None and not self.title.strip():
            raise UsageError("title must not be empty.")
        if self.templates is not None and not Path(self.templates).is_dir():
            raise UsageError(f"templates must be a folder, and {self.templates} is none.")


def _folder_url(url: str) -> str:
    """`url` with the final slash that lets a file's name be added to it."""
    try:
        checked = check_url(url)
    except ValueError as error:
        raise UsageError(f"{error}.") from error
    if set(url) & set("?#"):
        raise UsageError("A folder's address has no query or fragment.")
    return checked.removesuffix("/") + "/"
