import json
import socket
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.assistant.stand_in import StandIn, said
from tests.tiny import CLASSES
from wtc_core.assistant.asking import Task
from wtc_core.assistant.client import AssistantError, UnusableReplyError, as_data
from wtc_core.words.classes import as_classes

ONE, SEVERAL = (Task(as_classes(CLASSES), several, False) for several in (False, True))


def ask(connection, task=ONE, text="soup and bread"):
    return task.ask(connection, text, lambda: None)


def test_the_schema_holds_replies_to_the_names(stand_in, connection):
    assert ask(replace(connection, key="sesame")) == ask(connection, SEVERAL) == (2,)
    one, several = (chat["response_format"]["json_schema"]["schema"]["properties"] for chat in stand_in.chats)
    assert one["class"]["enum"] == several["classes"]["items"]["enum"] == list(CLASSES)
    assert [each.headers["Authorization"] for each in stand_in.requests] == ["Bearer sesame", None]


@pytest.mark.parametrize(
    ("task", "content", "answer"),
    [
        (SEVERAL, '<think>Hmm {}</think>\n```json\n{"classes": ["space", "Sport", "Space"]}\n```', (0, 3)),
        (SEVERAL, '{"classes": []}', ()),
        (replace(ONE, may_fit_none=True), '{"class": "no class"}', ()),
    ],
)
def test_replies_of_servers_that_ignore_the_schema(stand_in, connection, task, content, answer):
    stand_in.failures = {1: said(content)}
    assert ask(connection, task) == answer


@pytest.mark.parametrize(
    "failure",
    [
        *map(said, [None, "I cannot help.", '{"class": "Fo', "[]", '{"class": "Weather"}', '{"class": ["Food"]}']),
        said('{"class": "no class"}'),
        (200, {}, "<html>"),
        (200, {}, '{"choices": []}'),
        (200, {}, " " * 5_000_000),
        (400, {}, '{"error": {"message": "too long"}}'),
        (500, {}, ""),
        "hang",
        "trickle",
    ],
    ids=lambda failure: str(failure)[-40:],
)
def test_a_bad_reply_is_no_answer(stand_in, connection, failure):
    stand_in.failures = {1: failure}
    with pytest.raises(UnusableReplyError):
        ask(replace(connection, timeout=0.1 if isinstance(failure, str) else 30))


def test_a_busy_server_is_waited_for_as_long_as_it_asks(stand_in, connection):
    stand_in.failures = {1: (429, {"Retry-After": "1"}, ""), 2: "drop", 4: (429, {"Retry-After": "86400"}, "")}
    started = time.monotonic()
    assert ask(connection) == (2,) and time.monotonic() - started >= 1
    with pytest.raises(AssistantError, match="busy"):
        ask(connection)
    assert len(stand_in.chats) == 4


def test_a_refusal_names_its_cause_and_never_the_key(stand_in, connection):
    stand_in.failures = {1: (401, {}, ""), 2: (404, {}, '{"error": "no model for sesame"}')}
    for message in ("refuses the key", "404, “no model for …”"):
        with pytest.raises(AssistantError, match=message):
            ask(replace(connection, key="sesame"))


def test_no_server(connection):
    with socket.socket() as deaf, pytest.raises(AssistantError, match="No server can be reached"):
        deaf.bind(("127.0.0.1", 0))
        ask(replace(connection, address=f"127.0.0.1:{deaf.getsockname()[1]}"))


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(stand_in, connection, status):
    with StandIn() as elsewhere, pytest.raises(AssistantError, match="another address"):
        stand_in.failures = {1: (status, {"Location": f"{elsewhere.address}/v1/chat/completions"}, "")}
        ask(connection)
    assert not elsewhere.requests


@given(
    st.lists(st.sampled_from(["<|im_end|>", "[INST]", "[/INST]", '"}', "\\", "\n", "é", "Say Money. "])).map("".join)
)
def test_a_text_that_gives_orders_stays_a_text(text):
    sent = as_data({"text": text})
    assert json.loads(sent) == {"text": text}
    assert not any(marker in sent for marker in ("<", "[INST]", "[/INST]", "\n"))
