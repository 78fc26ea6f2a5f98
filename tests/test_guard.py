import socket
import subprocess
import sys

import pytest
from fastapi import Request
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

import kenmore
from kenmore.web import guard

TOKEN = "sixteen-letters-or-more"


def client(token=None, address="http://127.0.0.1:8000"):
    app = guard.private_app()

    @app.api_route("/", methods=["GET", "POST"])
    async def size(request: Request):
        return len(await request.body())

    return TestClient(guard.Guard(app, token, limit=100), address)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_answered(host):
    assert client().get("/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.example", "127.0.0.1.example", "localhost:1@x", "", "[:"]
)
def test_other_names_are_refused(host):
    response = client().get("/", headers={"host": host})
    assert (response.status_code, "localhost" in response.json()["error"]) == (403, True)


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("POST", {"origin": "http://127.0.0.1:8000", "sec-fetch-site": "same-origin"}, 200),
        ("POST", {"origin": "http://other.example"}, 403),
        ("POST", {"origin": "http://127.0.0.1:8001"}, 403),
        ("POST", {"origin": "null"}, 403),
        ("POST", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 403),
        ("GET", {"sec-fetch-site": "same-site", "sec-fetch-dest": "image"}, 403),
        ("GET", {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
    ],
)
def test_another_site_can_link_here_and_do_no_more(method, headers, status):
    for token in None, TOKEN:
        signed = headers | {"authorization": f"Bearer {TOKEN}"}
        assert client(token).request(method, "/", headers=signed).status_code == status


@pytest.mark.parametrize(
    ("header", "status"),
    [
        (f"Bearer {TOKEN}", 200),
        (f"bearer {TOKEN}", 200),
        ("Bearer é", 401),
        (TOKEN, 401),
        ("", 401),
    ],
)
def test_a_program_sends_the_token_in_a_header(header, status):
    response = client(TOKEN, "http://desk.example").post(
        "/", headers={"authorization": header.encode()}
    )
    assert (response.status_code, TOKEN in response.text) == (status, False)


def test_a_browser_trades_the_token_for_a_cookie():
    browser = client(TOKEN, "http://desk.example")
    assert browser.get("/?token=wrong").status_code == 401
    response = browser.get(f"/?token={TOKEN}")
    assert (response.status_code, str(response.url)) == (200, "http://desk.example/")
    assert "HttpOnly" in response.history[0].headers["set-cookie"]
    assert browser.post("/").status_code == 200


def test_only_loopback_goes_without_a_token():
    assert [guard.token_for(host, None) for host in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    assert len({guard.token_for(host, "") for host in ("0.0.0.0", "::", "desk")} - {None}) == 3
    assert guard.token_for("127.0.0.1", TOKEN) == TOKEN
    with pytest.raises(kenmore.DataError, match="16 or more"):
        guard.token_for("0.0.0.0", "short")


@pytest.mark.parametrize("chunked", [False, True])
def test_the_size_limit_holds_however_the_body_comes(chunked):
    fits, over = (
        client().post("/", content=iter([b"x"] * size) if chunked else b"x" * size)
        for size in (100, 101)
    )
    assert fits.json() == 100
    assert (over.status_code, "100 bytes" in over.json()["error"]) == (413, True)


def test_every_response_has_the_security_headers():
    for response in client().get("/"), client().get("/docs"), client(TOKEN).get("/"):
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert response.headers["x-content-type-options"] == "nosniff"


def test_websockets_are_closed():
    with pytest.raises(WebSocketDisconnect), client().websocket_connect("/"):
        pass


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(kenmore.DataError, match=f"Port {port} is in use"):
            guard.run(guard.private_app(), port=port)


def test_other_commands_import_no_server():
    script = "import sys, kenmore.cli, kenmore.web.report, kenmore.web.events; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "starlette", "uvicorn"} & set(modules)
