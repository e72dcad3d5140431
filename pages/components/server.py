"""What surrounds the pages: the secret token, the address in the terminal, and the worker's lifetime."""

import os
import secrets
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wtc_core.failure import UNKNOWN_CAUSE, known_cause

_TOKEN = os.environ.get("WTC_TOKEN") or secrets.token_urlsafe(24)
# Other users can read a browser's command line, so the browser that we open gets a token that works once.
_single_use: list[str] = []
# Whatever a text holds, the browser may fetch nothing from another host.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
_LOCKED = """<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>WTC Labeler</title><body style="font: 17px/1.5 system-ui; max-width: 34em; margin: 20vh auto">
<h2>Open WTC Labeler from its own link</h2>
<p>The link holds a secret token, which keeps other users of this computer away from your texts.
It is shown in the terminal where you started the app, and is new after each start."""


class TokenGate:
    """Stands before every page, socket, upload and download. The token in a link is swapped for a cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == "/_stcore/health":
            return await self._app(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = _POLICY
            await send(message)

        request = HTTPConnection(scope)
        cookie = f"wtc-{st.get_option('server.port')}"  # browsers share cookies among ports
        if scope["type"] == "http" and _opens(request.query_params.get("token", "")):
            address = request.url.remove_query_params("token")
            response: Response = RedirectResponse(f"/{address.path.lstrip('/')}?{address.query}".rstrip("?"))
            response.set_cookie(cookie, _TOKEN, httponly=True, samesite="lax")
            return await response(scope, receive, send)
        # A page on another port of this machine has the cookie sent for it too, but cannot hide its origin.
        host = request.headers.get("host", "")
        is_ours = request.headers.get("origin", host).split("://")[-1] == host
        if is_ours and _same(request.cookies.get(cookie, ""), _TOKEN):
            return await self._app(scope, receive, send_with_policy)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await HTMLResponse(_LOCKED, 403)(scope, receive, send)


MIDDLEWARE = [Middleware(TokenGate)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    address = f"http://127.0.0.1:{st.get_option('server.port')}/?token="
    print(f"\nWTC Labeler is running. Open this link, and keep it to yourself:\n\n  {address}{_TOKEN}\n")
    print("Press Ctrl+C here to stop it.", flush=True)
    if not (st.get_option("server.headless") or "SSH_CONNECTION" in os.environ):
        _single_use.append(secrets.token_urlsafe(24))
        threading.Thread(target=webbrowser.open, args=[address + _single_use[0]], daemon=True).start()
    # While the browser starts, load what the first page needs.
    threading.Thread(target=import_module, args=["pages.components.setup"], daemon=True).start()
    yield


def show_error(error: Exception) -> bool:
    """In place of a traceback, for whatever a page, a fragment or a callback raises."""
    from pages.components.widgets import alarm

    alarm(known_cause(error) or UNKNOWN_CAUSE)
    return True


def _opens(token: str) -> bool:
    if _single_use and _same(token, _single_use[0]):
        _single_use.clear()
        return True
    return _same(token, _TOKEN)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
