"""The user's own templates and assets."""

import subprocess
import sys

import pytest

from autofaq.errors import UsageError
from autofaq.render.looks import check_templates, looks_digest
from tests.faqs import bread, rendered

BASE = (
    '{% extends "autofaq/base.html" %}\n{% block footer %}{% include "_us.html" %}{% endblock %}\n'
)


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def test_a_template_extends_ours_and_assets_are_published(tmp_path):
    own = {"base.html": BASE, "_us.html": "Café Pão", "assets/img/logo.png": "PNG"}
    own |= {"custom.css": ":root { --brand: teal }", ".DS_Store": b"\xff", "base.html~": "{%"}
    check_templates(folder(tmp_path, own))
    files = rendered([bread()], templates=tmp_path)
    assert all("Café Pão" in text for name, text in files.items() if name.endswith(".html"))
    assert files["faq.css"] == rendered([])["faq.css"] + own["custom.css"]
    assert files.keys() - rendered([bread()]).keys() == {"assets/img/logo.png"}


def test_files_saved_on_windows_give_the_same_site(tmp_path):
    own = {"base.html": BASE, "_us.html": "Us\n", "page.md": "# A\n", "custom.css": "a {}\n"}
    saved = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in own.items()}
    one, other = folder(tmp_path / "a", own), folder(tmp_path / "b", saved)
    assert rendered([bread()], templates=one) == rendered([bread()], templates=other)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("page.html", "\n{% if %}", "page.html, line 2: Expected an expression"),
        ("index.md", "\n\n{{ faqz }}", "index.md, line 3: 'faqz' is undefined"),
        ("fragment.html", "{{ faq.title | htm }}", "fragment.html, line 1: No filter named 'htm'"),
        ("base.html", BASE, "base.html, line 2: there is no template _us.html"),
        ("base.html", '{% extends "base.html" %}', "base.html, line 1: the template uses itself"),
        ("macros.html", "", "macros.html"),
        ("llms.txt", "\nCafé".encode("cp1252"), "llms.txt, line 2: save the file as UTF-8"),
        ("generator-page.md", "{{ nope }}", "generator-page.md, line 1: 'nope' is undefined"),
        ("pages.html", "", "pages.html replaces no template"),
        ("assets/our logo.png", "", "our logo.png with only"),
    ],
)
def test_a_mistake_is_named_before_any_work(tmp_path, name, text, message):
    with pytest.raises(UsageError, match=message) as raised:
        check_templates(folder(tmp_path, {name: text}))
    assert "\n" not in str(raised.value)


def test_the_digest_follows_every_file_that_counts(tmp_path):
    digests = [looks_digest(None)]
    for own in ({"custom.css": "a"}, {"custom.css": "b"}, {"assets/a": ""}, {".swp": ""}):
        digests.append(looks_digest(folder(tmp_path, own)))
    assert len(set(digests)) == 4
    assert digests[-1] == digests[-2]


def test_neither_check_imports_much():
    code = "import sys; from autofaq.render import looks; looks.looks_digest(None); "
    code += "looks.check_templates(None); "
    code += "print({'jinja2', 'numpy', 'pygments'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
