"""One request through Scrapy: safe settings, limits, retries, and failures in plain words."""

from collections.abc import Mapping
from http.client import responses
from typing import Any

from scrapy import Request, exceptions, signals
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response
from twisted.internet.error import ConnectError

from autofaq_crawler.errors import SourceError
from autofaq_crawler.headers import PrivateHeaders
from autofaq_crawler.politeness import MAX_WAIT, USER_AGENT, Pace, is_loopback, retry_after

MAX_MEGABYTES = 10
ATTEMPTS = 3
MAX_OUTAGES = 25
RETRY_STATUSES = (408, 429, 500, 502, 503, 504)
HTML_TYPES = ("text/html", "application/xhtml+xml")

SETTINGS: dict[str, Any] = {
    "USER_AGENT": USER_AGENT,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(["data", "file", "ftp", "s3"]),
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "COOKIES_ENABLED": False,
    "LOG_LEVEL": "ERROR",  # To a file of the parent's, which quotes it only after a crash.
    "TWISTED_DNS_RESOLVER": "scrapy.resolver.CachingHostnameResolver",  # The default lacks IPv6.
    # We hold one response at a time, and this would stall the request after a large one.
    "RESPONSE_MAX_ACTIVE_SIZE": 0,
    # Ours instead: Scrapy's redirects can leave the site, its retries ignore Retry-After, and
    # it takes a robots.txt that fails for permission.
    "REDIRECT_ENABLED": False,
    "METAREFRESH_ENABLED": False,
    "RETRY_ENABLED": False,
    "ROBOTSTXT_OBEY": False,
}


class Downloader:
    """`gave_up` says why the site should be left alone for this run, once it should."""

    def __init__(self, crawler: Crawler, pace: Pace, timeout: float) -> None:
        self._crawler, self._pace, self._timeout = crawler, pace, timeout
        self._private = PrivateHeaders()
        self._outages = self._long_waits = 0  # In a row.
        crawler.signals.connect(_stop_unless_html, signals.headers_received)

    @property
    def gave_up(self) -> str:
        # The first long wait may be meant for its page alone.
        if self._long_waits > 1:
            return f"the site asks for a wait of more than {MAX_WAIT:g} seconds"
        is_down = self._outages >= MAX_OUTAGES
        return f"the site was unavailable for {MAX_OUTAGES} pages in a row" if is_down else ""

    async def get(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        *,
        html_only: bool = False,
        megabytes: int = MAX_MEGABYTES,
    ) -> Response:
        """The server's last answer, whatever its status. Raises SourceError if there is none."""
        meta: dict[str, Any] = {
            "html_only": html_only,
            "download_timeout": self._timeout,
            "download_maxsize": megabytes * 10**6,  # Also after decompression.
        }
        if is_loopback(url):
            meta["proxy"] = None
        headers = {**self._private.to(url), **(headers or {})}
        self._outages += 1
        for attempts_left in reversed(range(ATTEMPTS)):
            await self._pace.wait()
            try:
                response = await self._send(Request(url, headers=headers, meta=meta))
            except Exception as error:
                self._pace.rest()
                cause, may_pass = self._explain(error, megabytes)
                if may_pass and attempts_left:
                    continue
                raise SourceError(cause) from error
            busy = response.status in RETRY_STATUSES
            asked = retry_after(header(response.headers, "Retry-After")) if busy else 0.0
            self._long_waits = self._long_waits + 1 if asked > MAX_WAIT else 0
            self._pace.rest(0.0 if self._long_waits else asked)
            if not busy or self._long_waits:
                break
        if not busy or response.status == 500:  # A 500 is a fault of one page.
            self._outages = 0
        return response

    async def _send(self, request: Request) -> Response:
        assert self._crawler.engine
        try:
            return await self._crawler.engine.download_async(request)
        except exceptions.StopDownload as stop:
            assert stop.response
            return stop.response

    def _explain(self, error: Exception, megabytes: int) -> tuple[str, bool]:
        """The cause, and whether another attempt may succeed."""
        match error:
            case exceptions.CannotResolveHostError():
                return "the host name is unknown", True
            case exceptions.DownloadConnectionRefusedError():
                return "the host refused the connection", True
            case ConnectError():
                return "the host cannot be reached", True
            case exceptions.DownloadTimeoutError():
                return f"the download took longer than {self._timeout:g} seconds", False
            case exceptions.DownloadCancelledError() | exceptions.IgnoreRequest():
                return f"the page is larger than {megabytes} MB", False
            case exceptions.DecompressionError():
                return "the page's compression is broken", False
            # Twisted keeps the TLS error only inside a list of wrapped failures.
            case _ if "certificate" in str(error).lower() or "VerificationError" in str(error):
                return "the site's certificate is not trusted, has expired or is another's", False
            case _ if "OpenSSL" in str(error):
                return "no secure connection could be agreed with the host", False
            case _:
                return "the server's answer was cut off or malformed", True


def status_cause(response: Response) -> str:
    return f"the server answered {response.status} {responses.get(response.status, '')}".strip()


def media_type(headers: Headers) -> str:
    return header(headers, "Content-Type").partition(";")[0].strip().lower()


def header(headers: Headers, name: str) -> str:
    return (headers.get(name) or b"").decode("latin-1")


def _stop_unless_html(headers: Headers, request: Request) -> None:
    if request.meta["html_only"] and media_type(headers) not in ("", *HTML_TYPES):
        raise exceptions.StopDownload
