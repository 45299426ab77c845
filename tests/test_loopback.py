import pytest
import urllib3
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from autofaq.errors import AutoFaqError, UsageError
from autofaq.loopback import MAX_BODY_BYTES, running


async def echo(request):
    return Response(await request.body())


APP = Starlette(routes=[Route("/", echo, methods=["GET", "POST"])])


@pytest.fixture(scope="module")
def url():
    with running(APP) as address:
        yield address


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("GET", {}, 200),
        ("POST", {"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),  # A tunnel.
        ("GET", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),  # A link.
        ("GET", {"Host": "example.org"}, 400),
        ("GET", {"Host": "localhost.example.org"}, 400),
        ("POST", {"Origin": "https://example.org"}, 403),
        ("POST", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ("GET", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_who_is_answered(url, method, headers, status):
    reply = urllib3.request(method, url, headers=headers)
    assert reply.status == status
    assert reply.headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_a_large_body_is_refused_whether_or_not_it_is_announced(url):
    body = b"x" * MAX_BODY_BYTES
    assert urllib3.request("POST", url, body=body).data == body
    assert urllib3.request("POST", url, body=body + b"x").status == 413
    assert urllib3.request("POST", url, body=iter([body, b"x"])).status == 413


def test_a_port_that_cannot_be_used_is_named(url):
    port = urllib3.util.parse_url(url).port
    with pytest.raises(AutoFaqError, match=f"port {port} .*in use"), running(APP, port):
        pass
    with pytest.raises(UsageError, match="70000"), running(APP, 70000):
        pass
