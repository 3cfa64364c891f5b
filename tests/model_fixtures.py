"""Servers for tests. Each fixture points LYRA_BASE_URL at its own, so `cloud` and `mi50` stay on loopback."""

import os

import pytest

from tests.scripted import ScriptedServer


@pytest.fixture
def server(monkeypatch):
    with ScriptedServer() as scripted:
        monkeypatch.setenv("LYRA_BASE_URL", scripted.url)
        yield scripted


@pytest.fixture
def llama_server(monkeypatch):
    """The address of the real server that scripts/llama-server starts."""
    url = os.environ.get("LYRA_TEST_SERVER")
    if not url:
        pytest.skip("needs a real server: run under scripts/llama-server")
    monkeypatch.setenv("LYRA_BASE_URL", url)
    monkeypatch.setenv("LYRA_TIMEOUT", "300")
    return url
