"""Real web servers on loopback, for tests."""

import socket
import ssl
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


@dataclass
class Reply:
    """A body that is neither text nor bytes is streamed, piece by piece."""

    body: str | bytes | Iterable[bytes] = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


# A function is given the path that was asked for.
Route = str | Reply | Callable[[str], str | Reply]


@dataclass
class Site:
    """`routes` may change while it runs. The route "*" answers for paths that have none."""

    url: str
    routes: dict[str, Route]
    paths: list[str] = field(default_factory=list)
    headers: list[Message] = field(default_factory=list)
    bodies: list[bytes] = field(default_factory=list)


@contextmanager
def serve(routes: Mapping[str, Route], certificate: Path | None = None) -> Iterator[Site]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True
        timeout = 1  # Like real servers, it drops idle connections.

        def handle(self) -> None:
            with suppress(OSError):  # A crawler may hang up at any time.
                super().handle()

        def do_POST(self) -> None:
            site.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_GET()

        def do_GET(self) -> None:
            site.paths.append(self.path)
            site.headers.append(self.headers)
            route = site.routes.get(self.path, site.routes.get("*", Reply(status=404)))
            answer = route(self.path) if callable(route) else route
            reply = Reply(answer) if isinstance(answer, str) else answer
            body = reply.body.encode() if isinstance(reply.body, str) else reply.body
            headers = {"Content-Type": "text/html; charset=utf-8"}
            if isinstance(body, bytes):
                headers["Content-Length"], body = str(len(body)), [body]
            else:
                headers["Connection"] = "close"
            self.send_response(reply.status)
            for name, value in {**headers, **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in body:
                self.wfile.write(piece)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        origin = "https://localhost" if certificate else "http://127.0.0.1"
        site = Site(f"{origin}:{server.server_port}", dict(routes))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def redirect(target: str, status: int = 301) -> Reply:
    return Reply(status=status, headers={"Location": target})


def page(title: str, *links: str, head: str = "") -> str:
    """A short article about `title`, with `links` in its navigation."""
    anchors = "".join(f'<a href="{link}">more</a>' for link in links)
    prose = "".join(
        f"<p>The {nth} thing to know about {title} is that it has a long history, which is "
        "told here in plain words. People have studied it for many years, and they still do not "
        "agree on how it began or why it has lasted. This is one reason to read on.</p>"
        for nth in ("first", "second", "third", "fourth", "fifth")
    )
    return (
        f'<!doctype html><html lang="en"><head><title>{title}</title>{head}</head><body>'
        f"<nav>{anchors}</nav><main><article><h1>{title}</h1>{prose}</article></main></body></html>"
    )


def closed_url() -> str:
    """An address at which nothing listens."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{unused.getsockname()[1]}/"


def self_signed(folder: Path) -> Path:
    """A file with a key and a certificate for localhost."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, folder / "localhost.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + certificate.public_bytes(pem))
    return path
