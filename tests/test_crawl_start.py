"""A start page that cannot be had is an error that names the URL and the cause."""

from pathlib import Path

import pytest

from autofaq_crawler.crawl import crawl
from autofaq_crawler.errors import SourceError
from tests.servers import Reply, Route, closed_url, page, redirect, self_signed, serve


def cause(url: str) -> str:
    with pytest.raises(SourceError) as raised:
        list(crawl(url))
    opening, _, rest = str(raised.value).partition(": ")
    assert opening == f"Cannot read {url}" and rest.endswith(".")
    return rest[:-1]


@pytest.mark.parametrize(
    ("routes", "expected", "requests"),
    [
        ({}, "the server answered 404 Not Found", 1),
        ({"/": Reply(status=429, headers={"Retry-After": "3600"})}, "answered 429", 1),
        ({"/": Reply(headers={"Content-Type": "application/pdf"})}, "but application/pdf", 1),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt forbids", 0),
        ({"/robots.txt": "User-agent: *\nCrawl-delay: 999"}, "Crawl-delay of more than 120", 0),
        ({"/robots.txt": Reply(status=503)}, "503 Service Unavailable (while fetching robots", 0),
        ({"/robots.txt": Reply([b"#"], headers={"Content-Length": "9"})}, "cut off", 0),
    ],
)
def test_a_server_that_refuses(routes: dict[str, Route], expected: str, requests: int) -> None:
    with serve(routes) as site:
        assert expected in cause(f"{site.url}/")
    assert site.paths.count("/") == requests


def test_an_unreachable_host() -> None:
    assert cause(closed_url()) == "the host refused the connection (while fetching robots.txt)"


def test_a_redirect_off_the_site_names_its_target() -> None:
    with serve({"*": page}) as other, serve({"*": redirect(f"{other.url}/new")}) as site:
        assert cause(f"{site.url}/") == f"it redirects to {other.url}/new, which is off the site"
    assert other.paths == []


def test_https_is_verified_and_never_downgraded(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    certificate = self_signed(tmp_path)
    with serve({}, certificate) as site:
        assert "certificate" in cause(f"{site.url}/")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "certificate" in cause(site.url.replace("localhost", "127.0.0.1") + "/")
        assert site.paths == []
        plain = site.url.replace("https", "http") + "/"
        site.routes["/"] = redirect(plain)
        assert cause(f"{site.url}/") == f"it redirects to {plain}, which is not https"


def test_bad_arguments_are_refused_before_any_request() -> None:
    with serve({}) as site:
        with pytest.raises(ValueError, match="at least 1"):
            next(crawl(site.url, max_pages=0))
        with pytest.raises(ValueError, match="CSS selector"):
            next(crawl(site.url, selector="p["))
    assert site.paths == []
