import pytest

from tests.assistant.stand_in import StandIn
from wtc_core.assistant import client
from wtc_core.assistant.connection import Connection, forget_connection
from wtc_core.assistant.journal import forget_answers


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr(client, "_PAUSES", (0.01, 0.01))
    with StandIn() as server:
        yield server
    forget_connection()
    forget_answers()


@pytest.fixture
def connection(stand_in):
    return Connection(stand_in.address, "toy")
