import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autofaq_crawler.scope import Scope, check_url, page_key, stays_on_site

SITE = "https://example.org"
seeded = settings(derandomize=True, deadline=None, database=None)
segment = st.text("abK_-é(中 1", min_size=1, max_size=6).filter(lambda s: s == s.strip())
path = st.lists(segment, min_size=1, max_size=4).map(lambda parts: "/" + "/".join(parts))


def scope(start: str) -> Scope:
    url = check_url(SITE + start)
    return Scope(url, url)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("  HTTPS://Example.ORG/Wiki/Kant#Life \n", f"{SITE}/Wiki/Kant"),
        ("https://example.org:443", f"{SITE}/"),
        ("https://example.org/wiki/Gödel?q=a b", f"{SITE}/wiki/G%C3%B6del?q=a%20b"),
        ("https://example.org/@me?to=a@b", f"{SITE}/@me?to=a@b"),
        ("http://bücher.example/", "http://xn--bcher-kva.example/"),
        ("http://[::1]:8000/a", "http://[::1]:8000/a"),
    ],
)
def test_what_users_type_is_normalised(typed: str, url: str) -> None:
    assert check_url(typed) == url


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no scheme"),
        ("example.org/docs", "no scheme"),
        ("localhost:8000", "no scheme"),
        ("file:///tmp/page.html", "not an http or https URL"),
        ("https://me:secret@example.org:x/", "credentials"),
        ("me:secret@example.org", "credentials"),
        ("http://example.org:eighty/", "bad port"),
        ("http://example.org:0/", "bad port"),
        ("http://example.org:65536/", "bad port"),
        ("http://", "no valid host"),
        ("http://two words/", "no valid host"),
        ("http://[::1/", "no valid host"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause(typed: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause) as raised:
        check_url(typed)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("start", "link", "inside"),
    [
        ("/entries/cancer/", "/entries/cancer/notes.html", True),
        ("/entries/cancer/", "/entries/", False),
        ("/wiki/Kant", "/wiki/Kant/Works", True),
        ("/wiki/Kant", "/wiki/Kantianism", False),
        ("/docs/index.html", "/docs/intro.html", True),
        ("/docs/intro.html", "/docs/usage.html", False),
        ("/docs/", "/docs/%2e%2e/private", False),
        ("/docs/", "/docs/..%2Fprivate", False),
        ("/wiki/A_(b)", "/wiki/A_%28b%29", True),
        ("/index.php?title=Kant", "/index.php?title=Hume", False),
        ("/docs/?lang=en", "/docs/intro", True),
        ("/", "/anything?at=all", True),
    ],
)
def test_scope_goes_by_whole_segments(start: str, link: str, inside: bool) -> None:
    assert (scope(start).admit(SITE + link) is not None) == inside


@pytest.mark.parametrize(
    ("url", "target", "stays"),
    [
        ("http://example.org/", "https://www.example.org/", True),
        ("https://www.example.org/", "https://example.org/", True),
        ("https://example.org/", "http://example.org/", False),
        ("https://example.org/", "https://example.org:8443/", False),
        ("https://example.org/", "https://docs.example.org/", False),
        ("https://example.org/", "https://example.org.test/", False),
    ],
)
def test_only_www_and_https_forms_are_the_same_site(url: str, target: str, stays: bool) -> None:
    assert stays_on_site(url, target) == stays


def test_an_http_link_on_an_https_site_is_upgraded() -> None:
    assert scope("/").admit("http://example.org/a#b") == f"{SITE}/a"


@seeded
@given(path, path, segment)
def test_descendants_are_in_and_namesakes_are_out(start: str, below: str, suffix: str) -> None:
    assert scope(start).admit(SITE + start + below) == check_url(SITE + start + below)
    assert scope(start).admit(SITE + start + suffix) is None
    assert scope(start + below).admit(SITE + start) is None


@seeded
@given(path, segment)
def test_spellings_of_a_page_share_a_key(folder: str, name: str) -> None:
    ends = ["/", "/index.html", f"/#{name}", "/?"]
    keys = {page_key(check_url(SITE + folder + end)) for end in ends}
    assert len(keys) == 1
    assert page_key(check_url(f"{SITE}{folder}/{name}")) not in keys


@seeded
@given(
    st.sampled_from(["", "http://", SITE, f"{SITE}/"]), st.text("ab.:/\\@?#%[]0é \t", max_size=12)
)
def test_any_link_is_dropped_or_normalised_onto_the_site(prefix: str, rest: str) -> None:
    if url := scope("/").admit(prefix + rest):
        assert url.startswith(f"{SITE}/") and url.isascii() and "#" not in url
        assert check_url(url) == url
