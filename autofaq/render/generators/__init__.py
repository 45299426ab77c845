"""Pages for the content folder of a static-site generator."""

import json
import re
from collections.abc import Iterable, Iterator

from autofaq.faq import Faq
from autofaq.names import page_name
from autofaq.publishing import Format, Publishing
from autofaq.render import layout
from autofaq.render.generators.dialects import DIALECTS, Fields
from autofaq.render.generators.writer import HUGO_CHARACTERS, Writer
from autofaq.render.looks import environment, fill
from autofaq.render.paths import page_path

# HTML allows none of these, and Docusaurus warns of them.
_CONTROLS = re.compile("[\x80-\x9f]")


def render_generator(
    faqs: Iterable[Faq], format: Format, publishing: Publishing
) -> Iterator[tuple[str, bytes]]:
    """Each path and its bytes. Only the index links to other pages, so it comes last."""
    dialect, templates = DIALECTS[format], environment(publishing.templates)
    writer = Writer(dialect)
    templates.filters.update(
        label=writer.label,
        link=writer.link,
        mark=writer.mark,
        answer=writer.answer,
        anchored=lambda heading, entry: dialect.anchored.format(
            heading=heading, id=layout.entry_anchor(entry)
        ),
        page_link=lambda faq: dialect.link.format(page_name(faq.url)),
        page_name=page_name,
        passage_url=layout.passage_url,
        origin=layout.origin,
        editors_note=layout.editors_note,
    )

    def page(template: str, title: str, fields: Fields, **values: object) -> bytes:
        body = fill(
            templates,
            template,
            format=format,
            heading=None if dialect.shows_title else title,
            machine_written=layout.MACHINE_WRITTEN,
            credit=layout.CREDIT,
            **values,
        )
        if format == "hugo":
            fields |= {name: sign for sign, name in HUGO_CHARACTERS.items() if name in body}
        fields = dialect.fields(_CONTROLS.sub("\ufffd", " ".join(title.split()))) | fields
        body = _CONTROLS.sub("\ufffd", body.lstrip())
        return f"{_front_matter(fields)}\n{body}".encode(errors="replace")

    published = layout.with_pages(faqs)
    for faq in published:
        # The index can link to this address whatever the site's style of permalink is.
        fields: Fields = {"permalink": "/:path/:basename/"} if format == "jekyll" else {}
        parts = layout.sections(faq, publishing.order)
        yield (
            page_path(faq.url, format),
            page("generator-page.md", f"{faq.title}: FAQ", fields, faq=faq, sections=parts),
        )
    title, topics = layout.site_title(publishing), layout.topics(published)
    yield (
        "_index.md" if format == "hugo" else "index.md",
        page("generator-index.md", title, {}, topics=topics),
    )


def _front_matter(fields: Fields) -> str:
    lines = (
        f"{name}: {_yaml(value)}\n" for name, value in {**fields, "generator": "AutoFAQ"}.items()
    )
    return f"---\n{''.join(lines)}---\n"


def _yaml(value: object) -> str:
    """JSON is YAML. Some generators search the whole file for tags, so a string shows none."""
    if not isinstance(value, str):
        return json.dumps(value)
    plain = (c if c.isprintable() and c not in '"\\{<' else f"\\U{ord(c):08x}" for c in value)
    return f'"{"".join(plain)}"'
