"""Addresses of other computers are only parsed here. Every request goes to a server that the test started."""

import os
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.assistant.stand_in import StandIn
from wtc_core import Assistant, WTCError
from wtc_core.assistant.client import AssistantError, served_models, with_model
from wtc_core.assistant.connection import Connection, ConsentError, api_url, save_connection, saved_connection


@pytest.fixture
def no_network(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("it used the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:5000", "http://localhost:5000/v1/"),
        (" HTTP://LocalHost:5000/v1/ ", "http://localhost:5000/v1/"),
        ("http://127.0.0.1:5000/v1/chat/completions", "http://127.0.0.1:5000/v1/"),
        ("0.0.0.0:5000", "http://127.0.0.1:5000/v1/"),
        ("https://[::1]:5000/team/v1", "https://[::1]:5000/team/v1/"),
    ],
)
def test_an_address_on_this_computer_as_people_type_it(typed, url, no_network):
    assert str(Assistant(typed).connection.url) == url


@pytest.mark.parametrize(
    "host", ["models.example", "192.0.2.7", "localhost.example", "127.0.0.1.example", "xn--lcalhost-07a"]
)
def test_another_computer_needs_a_consent_that_names_it(host, no_network):
    for consent in ("", "yes", "other.example"):
        with pytest.raises(ConsentError, match=f"“{host}” is not this computer.*unencrypted"):
            Assistant(f"http://{host}:5000", consent=consent)
    assert Assistant(f"https://{host}", consent=host.upper()).connection.host == host


@pytest.mark.parametrize(
    "typed", ["", "file:///etc", "localhost:port", "localhost:99999", "http://localhost@models.example", "a b", "x?k=1"]
)
def test_what_is_no_address_is_refused(typed, no_network):
    with pytest.raises(WTCError, match="address"):
        Assistant(typed, consent="models.example")


@given(st.text("htps:/@[].%#\\ 0127alocé\n", max_size=20))
def test_any_typing_gives_an_address_or_a_message(typed):
    try:
        assert api_url(typed).join("models").host == api_url(typed).host
    except WTCError as error:
        assert "address" in str(error)


def test_the_settings_are_private_and_the_key_is_never_shown(stand_in, home):
    assert saved_connection() is None
    save_connection(Connection(stand_in.address, "toy", "sesame"))
    assert saved_connection().key == "sesame" and "sesame" not in repr(saved_connection())
    assert os.name == "nt" or (home / "settings/assistant.json").stat().st_mode & 0o077 == 0
    assert not stand_in.requests
    (home / "settings/assistant.json").write_text('{"address": 3')
    with pytest.raises(WTCError, match="Connect it again"):
        saved_connection()


def test_a_sole_model_need_not_be_named(stand_in):
    assert with_model(Connection(stand_in.address)).model == "toy"
    stand_in.models = ["small:latest", "large"]
    assert with_model(Connection(stand_in.address, "small")).model == "small"
    for name in ("", "huge"):
        with pytest.raises(AssistantError, match="“small:latest”, “large”"):
            with_model(Connection(stand_in.address, name))


def test_a_proxy_in_the_environment_is_not_used(stand_in, connection, monkeypatch):
    with StandIn() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.address)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        assert served_models(connection) == ["toy"]
    assert len(stand_in.requests) == 1 and not proxy.requests
