import re
import stat

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lyra.errors import LyraError
from lyra.web.access import load_token, tunnel_origin
from lyra.web.app import MAX_BODY
from tests.web.harness import press, tell


@pytest.fixture
def stranger(site):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        yield client


def open_socket(site, path="tonight/live", **options):
    return connect(f"ws://127.0.0.1:{site.port}/api/{path}", proxy=None, **options)


def test_without_the_token_no_route_reads_or_writes(site, stranger):
    site.say("sat down 1/3 at the Aria for 300")
    before = site.get("tonight")
    paths = stranger.get("/openapi.json").json()["paths"]
    assert len(paths) > 40
    for path, methods in paths.items():
        for method in methods:
            for credentials in ("", "Bearer", f"Bearer {site.token[:-1]}", f"Basic {site.token}"):
                answer = stranger.request(
                    method,
                    re.sub(r"{\w+}", "1", path),
                    json={"text": "stack 900"} if "messages" in path else {"amount": 900},
                    headers={"Authorization": credentials},
                )
                assert (answer.status_code, list(answer.json())) == (401, ["detail"]), path
    after = site.get("tonight")
    assert (after["messages"], after["state"]["stack"]) == (before["messages"], 300)


@pytest.mark.parametrize("path", ["tonight/live", "tournaments/abc/tables/1/events"])
def test_a_socket_needs_the_token(site, path):
    for protocols in (None, ["lyra", "token.wrong"]):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(site, path, subprotocols=protocols)


def test_other_hosts_and_origins_are_refused_even_with_the_token(site):
    for headers in (
        {"Host": "elsewhere.test"},
        {"Host": "localhost.elsewhere.test"},
        {"Origin": "https://elsewhere.test"},
        {"Origin": f"http://127.0.0.1:{site.port + 1}"},
        {"Origin": "null"},
    ):
        assert site.api.post("messages", json={"text": "stack 900"}, headers=headers).status_code == 403
    assert site.told() == []
    protocols = ["lyra", f"token.{site.token}"]
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(site, subprotocols=protocols, origin="https://elsewhere.test")
    with open_socket(site, subprotocols=protocols, origin=site.url) as socket:
        assert '"messages": []' in socket.recv(30)


def test_a_body_has_a_limit_whether_or_not_it_states_its_length(site):
    body = b'{"text": "' + b"a" * MAX_BODY + b'"}'
    for content in (body, iter([body])):
        answer = site.api.post("messages", content=content, headers={"Content-Type": "application/json"})
        assert answer.status_code == 413
    assert site.told() == []


def test_the_page_holds_no_token_and_serves_only_its_own_files(site, stranger):
    for path in ("/", "/sw.js", "/manifest.webmanifest", "/manifest.webmanifest?token=wrong", "/open/wrong"):
        answer = stranger.get(path, follow_redirects=True)
        assert answer.status_code == 200
        assert site.token not in f"{answer.text}{answer.url}"
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert (
        site.token in stranger.get("/manifest.webmanifest", params={"token": site.token}).json()["start_url"]
    )
    assert [stranger.get(path).status_code for path in ("/docs", "/%2e%2e/app.py")] == [404, 404]


def test_the_token_is_private_and_lasts_until_renewed(home):
    token = load_token()
    assert stat.S_IMODE((home / "web-token").stat().st_mode) == 0o600
    assert load_token() == token != load_token(renew=True)
    (home / "web-token").write_text("\n")
    with pytest.raises(LyraError, match="--new-token"):
        load_token()


def test_a_tunnel_is_an_https_origin():
    for url in ("https://Desk.Example.net/", "desk.example.net", "https://desk.example.net:443"):
        assert tunnel_origin(url) == "https://desk.example.net"
    assert tunnel_origin("https://desk.example.net:8443") == "https://desk.example.net:8443"
    for url in ("http://desk.example.net", "https://desk.example.net/lyra", "https://"):
        with pytest.raises(LyraError, match="HTTPS address"):
            tunnel_origin(url)


def test_a_new_token_locks_the_phone_and_loses_nothing(site, visit):
    site.say("sat down 1/3 at the Aria for 300")
    page = visit(site)
    expect(page.locator(".glance")).to_contain_text("$300")
    assert site.token not in page.url
    site.stop()
    tell(page, "stack 410")
    load_token(renew=True)
    site.start()
    expect(page.locator("body")).to_contain_text("1 unsent message")
    assert "Aria" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    page.get_by_label("Link").fill(f"{site.url}/#token={site.token}")
    press(page, "Unlock")
    expect(page.locator(".glance")).to_contain_text("$410")
