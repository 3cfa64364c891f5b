import json

import pytest

from lyra.backends.probe import probe
from lyra.backends.registry import open_backend, resolve
from lyra.settings import Settings
from tests.scripted import Say, fail

CALLS = Say(calls=[("log_stack", {"amount": 317})])
AS_JSON = '{"call": {"name": "log_stack", "arguments": {"amount": 317}}, "reply": ""}'


def findings():
    return list(probe(open_backend("mi50", resolve("mi50", Settings()))))


@pytest.mark.parametrize(
    ("steps", "props", "statuses", "cure"),
    [
        ([CALLS], None, ["ok"], ""),
        ([fail(500, "tools param requires --jinja flag"), AS_JSON], None, ["warn", "ok"], "with --jinja"),
        (
            ["Hi", AS_JSON],
            {"chat_template_caps": {"supports_tools": False}},
            ["warn", "ok"],
            "--chat-template",
        ),
        (["<tool_call>log_stack</tool_call>", "Hi"], None, ["warn", "warn"], 'tools = "schema"'),
        ([fail(401)], None, ["fail"], "valid API key"),
        ([fail(404)], None, ["fail"], "/v1"),
        ([CALLS], {"default_generation_settings": {"n_ctx": 2048}}, ["ok", "fail"], "--ctx-size"),
    ],
)
def test_each_fault_comes_with_its_cure(server, steps, props, statuses, cure):
    server.script(*steps)
    server.pages["/props"] = props
    found = findings()
    assert [finding.status for finding in found] == statuses
    assert cure in " ".join(finding.cure or "" for finding in found)


def test_the_command_tries_only_what_is_configured(lyra, server, home):
    assert lyra("doctor").returncode == 0
    assert not server.requests
    server.script(fail(401, "bad key sk-secret"))
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(
        f'[backends.box]\nbase_url = "{server.url}"\nmodel = "m"\napi_key = "sk-secret"'
    )
    result = lyra("doctor", "--json")
    assert result.returncode == 1
    assert [
        check["subject"] for check in json.loads(result.stdout)["checks"] if check["status"] == "fail"
    ] == ["box"]
    assert "sk-secret" not in result.stdout + result.stderr


def test_a_real_server_passes(llama_server):
    assert findings()[-1].status == "ok"
