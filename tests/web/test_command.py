"""`lyra web` itself."""

import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest
import segno
import uvicorn
from typer.testing import CliRunner

from lyra.cli import web
from lyra.cli.app import app
from lyra.errors import LyraError
from lyra.web import listen


def test_it_prints_the_link_and_opens_it_by_a_ticket_that_works_once():
    browser = {"BROWSER": "echo opened %s"}
    command = [sys.executable, "-m", "lyra", "web", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | browser, **pipes) as server:
        try:
            url, token = re.search(r"(http://127.0.0.1:\d+)/#token=(\S+)", server.stdout.readline()).groups()
            opened = next(line for line in server.stdout if line.startswith("opened")).split()[1]
            assert token not in opened
            with httpx.Client(trust_env=False, timeout=60) as client:
                assert [client.get(opened).headers["Location"] for _ in range(2)] == [f"/#token={token}", "/"]
                told = {
                    "json": {"text": "sat down 1/3 for 300"},
                    "headers": {"Authorization": f"Bearer {token}"},
                }
                assert client.post(f"{url}/api/messages", **told).json()["state"]["stack"] == 300
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(60), server.stderr.read()) == (130, "")


def test_a_busy_port_is_one_line(lyra):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = lyra("web", "--no-open", "--port", busy.getsockname()[1])
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "already in use" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="a second loopback address stands in for the network")
@pytest.mark.parametrize("lan", [False, True])
def test_only_lan_listens_further_and_its_qr_code_carries_the_token(monkeypatch, home, capsys, lan):
    served = []
    monkeypatch.setattr(web, "lan_addresses", lambda: ("127.0.0.2",))
    monkeypatch.setattr(web, "_get_ready", lambda _: None)
    monkeypatch.setattr(uvicorn.Server, "run", lambda _, sockets: served.extend(sockets))
    printed = CliRunner().invoke(app, ["web", "--no-open", "--port", "0", *["--lan"] * lan]).stdout
    addresses, ports = zip(*(opened.getsockname() for opened in served), strict=True)
    for opened in served:
        opened.close()
    assert addresses == ("127.0.0.1", "127.0.0.2")[: 1 + lan]
    segno.make(f"http://127.0.0.2:{ports[0]}/#token={(home / 'web-token').read_text()}").terminal(
        compact=True, border=2
    )
    assert (capsys.readouterr().out in printed) == lan


def test_lan_means_private_addresses_with_the_home_network_first(monkeypatch):
    def has(*addresses):
        ips = [SimpleNamespace(ip=address, is_IPv4=True) for address in addresses]
        monkeypatch.setattr(listen.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])

    has("127.0.0.1", "172.17.0.1", "169.254.3.3", "11.22.33.44", "192.168.1.20")
    assert listen.lan_addresses() == ("192.168.1.20", "172.17.0.1")
    has("127.0.0.1", "11.22.33.44")
    with pytest.raises(LyraError, match="private network"):
        listen.lan_addresses()
