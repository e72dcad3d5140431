"""Requests to the assistant's server. They go to its address and nowhere else: no redirect, no proxy."""

import json
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any

import httpx2

from wtc_core.assistant.connection import Connection
from wtc_core.errors import WTCError

WhileWaiting = Callable[[], object]
"""Called several times a second. Raising from it gives the request up."""

_TICK = 0.2
_PAUSES = (1.0, 4.0, 15.0, 30.0)  # seconds before each new try of a busy server
_LONGEST_PAUSE = 120.0
_CONNECT_TIMEOUT = 10.0
_MOST_BYTES = 4_000_000
_MOST_TOKENS = 2_000  # some models think aloud first
_BRACKETED_MARKER = re.compile(r"\[(?=[/A-Za-z_]+\])")


class AssistantError(WTCError):
    """The work cannot go on for now."""


class UnusableReplyError(AssistantError):
    """This request came to nothing, but another may do."""


class _BusyError(AssistantError):
    pause = 0.0  # what the server asked for


def with_model(connection: Connection) -> Connection:
    """Checks that the server is there and has the model. If it has only one, that need not be named."""
    models = served_models(connection)
    if connection.model in models or f"{connection.model}:latest" in models:
        return connection
    if len(models) == 1 and not connection.model:
        return replace(connection, model=models[0])
    listed = ", ".join(f"“{name[:80]}”" for name in models[:30])
    raise AssistantError(f"Name one of the server's models (--model): {listed}.")


def served_models(connection: Connection) -> list[str]:
    connection = replace(connection, timeout=min(connection.timeout, _CONNECT_TIMEOUT))
    try:
        models = [str(each["id"]) for each in _request(connection, "models", None, lambda: None)["data"] or ()]
    except (KeyError, TypeError):
        raise AssistantError(f"{connection.url} does not answer like a language model's server.") from None
    if not models:
        raise AssistantError("The server has no model. Load one there first.")
    return models


def complete(
    connection: Connection, instructions: str, material: object, schema: dict[str, Any], while_waiting: WhileWaiting
) -> dict[str, Any]:
    """The model's reply to `material`. Not every server obeys `schema`, so the caller checks what it holds."""
    body = {
        "model": connection.model,
        "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": as_data(material)}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}},
        "temperature": 0,
        "max_tokens": _MOST_TOKENS,
    }
    reply = _patient_request(connection, body, while_waiting)
    try:
        content = reply["choices"][0]["message"]["content"].rpartition("</think>")[2]
        return dict(json.loads(content.strip().strip("`").removeprefix("json")).items())
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise UnusableReplyError("The model declined, or did not reply in the form that was asked for.") from None


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def as_data(material: object) -> str:
    """JSON in which no text can end its string, or spell a marker of the chat's turns such as <|im_end|> or [INST]."""
    escaped = json.dumps(material, ensure_ascii=False).replace("<", "\\u003c")
    return _BRACKETED_MARKER.sub(r"\\u005b", escaped)


def _patient_request(connection: Connection, body: dict[str, Any], while_waiting: WhileWaiting) -> Any:
    for pause in _PAUSES:
        try:
            return _request(connection, "chat/completions", body, while_waiting)
        except _BusyError as busy:
            if busy.pause > _LONGEST_PAUSE:
                raise
            until = time.monotonic() + max(pause, busy.pause)
        while (left := until - time.monotonic()) > 0:
            while_waiting()
            time.sleep(min(left, _TICK))
    return _request(connection, "chat/completions", body, while_waiting)


def _request(connection: Connection, path: str, body: dict[str, Any] | None, while_waiting: WhileWaiting) -> Any:
    """From a thread, so that it can be cancelled at once, and so that a trickling reply cannot outlast the timeout."""
    reply: Future[Any] = Future()
    deadline = time.monotonic() + connection.timeout
    headers = {"Authorization": f"Bearer {connection.key}"} if connection.key else {}
    timeout = httpx2.Timeout(connection.timeout + 1, connect=_CONNECT_TIMEOUT)

    def exchange() -> None:
        try:
            with client.stream("POST" if body else "GET", connection.url.join(path), json=body) as response:
                reply.set_result(_read(connection, response))
        except httpx2.ConnectError as error:
            reply.set_exception(_unreachable(connection, error))
        except httpx2.HTTPError:
            reply.set_exception(_BusyError(f"The connection to {connection.url} keeps breaking."))
        except Exception as error:
            reply.set_exception(error)

    with httpx2.Client(headers=headers, timeout=timeout, trust_env=False, follow_redirects=False) as client:
        threading.Thread(target=exchange, daemon=True).start()
        while not wait([reply], _TICK).done:
            while_waiting()
            if time.monotonic() > deadline:
                raise UnusableReplyError(f"The server gave no reply within {connection.timeout:g} seconds.")
    return reply.result()


def _read(connection: Connection, response: httpx2.Response) -> Any:
    content = bytearray()
    for piece in response.iter_bytes():
        content += piece
        if len(content) > _MOST_BYTES:
            raise UnusableReplyError("The server's reply is far too long.")
    try:
        reply = json.loads(content)
    except (ValueError, RecursionError):
        reply = None
    if not response.is_success:
        raise _refusal(connection, response, reply)
    return reply


def _refusal(connection: Connection, response: httpx2.Response, reply: Any) -> AssistantError:
    status = response.status_code
    if 300 <= status < 400:
        return AssistantError("The server points to another address. Texts go only to the one that you gave.")
    if status in (401, 403):
        return AssistantError("The server refuses the key." if connection.key else "The server asks for a key.")
    said = reply.get("error") if isinstance(reply, dict) else None
    said = str((said.get("message") if isinstance(said, dict) else said) or response.reason_phrase)
    said = f"{status}, “{(said.replace(connection.key, '…') if connection.key else said)[:200]}”"
    if status in (404, 405):
        return AssistantError(f"{connection.url} has no such model, or is not a language model's server ({said}).")
    if status not in (408, 429, 502, 503, 504):  # such as for a text that is too long for the model
        return UnusableReplyError(f"The server refused ({said}).")
    busy, asked = _BusyError(f"The server is busy ({said})."), response.headers.get("Retry-After", "")
    busy.pause = float(asked) if asked.isdecimal() else 0.0
    return busy


def _unreachable(connection: Connection, error: Exception) -> AssistantError:
    return AssistantError(f"No server can be reached at {connection.url} ({error}). Start it, or check the address.")
