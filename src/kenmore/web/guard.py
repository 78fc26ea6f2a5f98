"""What stands between the network and an app: who may ask, from where, and for how much."""

import errno
import ipaddress
import re
import secrets
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.telemetry import TelemetryConfig
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kenmore.errors import DataError

LOOPBACK = "127.0.0.1"
LIMIT = 10_000_000  # Bytes in a request's body.

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With none at all, a form's Origin would be "null".
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[([^]]+)\]|([^:]+))(?::\d+)?")
_TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)


@dataclass(frozen=True, repr=False)
class Guard:
    """Wraps an app. With no token, it answers only requests that are addressed to loopback.

    With one, any name will do: a page that rebinds its own name to us does not have the token.
    """

    app: ASGIApp
    token: str | None = None
    limit: int = LIMIT

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await self._answer(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        async def replay() -> Message:
            return body.popleft() if body else await receive()

        request, body = Request(scope, receive), deque[Message]()
        with suppress(ClientDisconnect):
            own = self._place(request) or self._identify(request) or await self._read(request, body)
            await (own or self.app)(scope, replay, secured)

    def _place(self, request: Request) -> Response | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        if not self.token and not (named and is_loopback(named[1] or named[2])):
            return refusal(403, "This server answers only to localhost. Use that, or set a token.")
        origin = headers.get("origin", f"http://{host}").lower()
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if origin not in (f"http://{host}", f"https://{host}") or (foreign and not link):
            return refusal(403, "This request came from another site's page, which is not allowed.")
        return None

    def _identify(self, request: Request) -> Response | None:
        """A browser brings the token once in the address, and trades it for a cookie."""
        if not self.token:
            return None
        # Browsers share cookies among a host's ports.
        cookie = f"kenmore-{(request.scope.get('server') or ('', 0))[1]}"
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            secure = request.scope["scheme"] == "https"
            response.set_cookie(cookie, self.token, httponly=True, samesite="lax", secure=secure)
            return response
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(cookie, "")
        if self._is_token(offered):
            return None
        advice = 'Send "Authorization: Bearer TOKEN", or open /?token=TOKEN in a browser.'
        return refusal(
            401, f"This server needs its token. {advice}", {"WWW-Authenticate": "Bearer"}
        )

    def _is_token(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), str(self.token).encode())

    async def _read(self, request: Request, body: deque[Message]) -> Response | None:
        """Take in the whole body, so that the app never acts on a part of one."""
        declared, size = request.headers.get("content-length", ""), 0
        if not (declared.isdecimal() and float(declared) > self.limit):
            async for chunk in request.stream():
                if (size := size + len(chunk)) > self.limit:
                    break
                body.append({"type": "http.request", "body": chunk, "more_body": True})
            else:
                body.append({"type": "http.request", "body": b"", "more_body": False})
                return None
        return refusal(413, f"The request is over the limit of {self.limit:,} bytes. Send less.")


def private_app(**options: Any) -> FastAPI:
    """An app with no page that loads from a CDN, and no telemetry whatever the environment."""
    silent = TelemetryConfig(auto_configure=False, tracing=False, metrics=False, logs=False)
    return FastAPI(docs_url=None, redoc_url=None, telemetry=silent, **options)


def refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def token_for(host: str, given: str | None) -> str | None:
    """The token that was given, or else a new one if other machines can reach the address."""
    if given and not _TOKEN.fullmatch(given):
        raise DataError("A token needs 16 or more letters, digits or hyphens. Choose another.")
    return given or (None if is_loopback(host) else secrets.token_urlsafe(24))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise DataError(
                f"Port {port} is in use. Stop the program that has it, or give another --port."
            ) from error
        reason = getattr(error, "strerror", error)
        raise DataError(f"Cannot listen on {host}: {reason}. Check --host and --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each reply waits 40 ms.
    return listener


def run(
    app: ASGIApp,
    *,
    host: str = LOOPBACK,
    port: int = 0,
    token: str | None = None,
    limit: int = LIMIT,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve an app behind the guard until the process is interrupted. Port 0 is any free one.

    Once the app has started, `ready` gets the address to open. It holds the token only if that was
    generated. Requests are not logged, since their addresses can hold tokens and search words.
    """
    host = host or LOOPBACK
    secret = token_for(host, token)
    config = uvicorn.Config(
        Guard(app, secret, limit),
        access_log=False,
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=10,
    )

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started:
                ready(address + (f"?token={secret}" if secret and not token else ""))

    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        Server(config).run([listener])
