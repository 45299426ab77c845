"""Serving pages to this machine's own browser, and to no other machine or website."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from autofaq.errors import AutoFaqError, UsageError

ADDRESS = "127.0.0.1"
MAX_BODY_BYTES = 64 * 1024
_HEADERS = [
    ("Cache-Control", "no-cache"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
]


def serve(app: ASGIApp, port: int, ready: Callable[[str], object]) -> None:
    """Serves until Ctrl-C. `ready` is given the address."""
    with running(app, port) as url, suppress(KeyboardInterrupt):
        ready(url)
        threading.Event().wait()


@contextmanager
def running(app: ASGIApp, port: int = 0) -> Iterator[str]:
    """The address of `app`, which is served from a thread. Port 0 is any that is free."""
    config = uvicorn.Config(
        _guarded(app),
        headers=_HEADERS,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    with _listen(port) as listener:
        url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError(f"The port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((ADDRESS, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise AutoFaqError(f"Cannot use port {port} ({cause}); choose one with --port.") from None
    # Connections inherit this. Without it each reply waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _guarded(app: ASGIApp) -> ASGIApp:
    limited = RequestBodyLimitMiddleware(app, MAX_BODY_BYTES)
    refusal = PlainTextResponse("Requests from other origins are refused.", 403)

    async def same_origin(scope: Scope, receive: Receive, send: Send) -> None:
        await (refusal if _is_foreign(Request(scope)) else limited)(scope, receive, send)

    # A website can point its own name at 127.0.0.1, and would then be the same origin.
    return TrustedHostMiddleware(same_origin, [ADDRESS, "localhost"])


def _is_foreign(request: Request) -> bool:
    headers = request.headers
    if "origin" in headers:
        return headers["origin"] != f"http://{headers['host']}"
    follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link
