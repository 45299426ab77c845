"""Where things are in the output folder. Cheap to import."""

from autofaq.names import page_name
from autofaq.publishing import Format, Publishing

ENTRIES, HOME, LLMS, SITEMAP = "faq.jsonl", "index.html", "llms.txt", "sitemap.xml"
STYLE, SCRIPT, SEARCH = "faq.css", "faq.js", "search/index.js"


def page_path(url: str, format: Format) -> str:
    name = page_name(url)
    return {"html": f"{name}.html", "fragment": f"fragments/{name}.html"}.get(format, f"{name}.md")


def page_file(url: str, publishing: Publishing) -> str:
    """The page to show someone for the article at `url`."""
    return page_path(url, "html" if "html" in publishing.formats else publishing.formats[0])


def shared_files(publishing: Publishing) -> list[str]:
    """The files that are written whatever the articles are."""
    html = [STYLE, SCRIPT, SEARCH, HOME, LLMS, *([SITEMAP] if publishing.site_url else [])]
    files = {"html": html, "fragment": [], "hugo": ["_index.md"]}
    return [ENTRIES, *(name for f in publishing.formats for name in files.get(f, ["index.md"]))]
