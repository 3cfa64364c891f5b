"""The manual is true: its examples run, and the commands, options and pages that it names exist."""

import os
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt
from typer.core import TyperGroup

from lyra.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ELIDED = "…"
LLAMA_SERVER = {"--jinja", "--chat-template-file", "--ctx-size", "--host", "--api-key"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def parsed(page):
    blocks = MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def examples(page):
    """Each command of the page's console blocks, with the lines shown under it."""
    for token in parsed(page):
        if token.type == "fence" and token.info == "console":
            for example in re.split(r"(?m)^\$ ", token.content.replace("\\\n", ""))[1:]:
                command, *shown = example.splitlines()
                yield command, shown


def first_missing(shown, printed):
    """Lines must come in the order shown. Spacing may differ, and … stands for any text."""
    lines = (" ".join(line.split()) for line in printed.splitlines())
    for line in (" ".join(line.split()) for line in shown if line.strip() not in ("", ELIDED)):
        pattern = re.compile(".*".join(map(re.escape, line.split(ELIDED))))
        if not any(map(pattern.fullmatch, lines)):
            return line
    return None


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(page, tmp_path):
    define = f'set -o pipefail; lyra() {{ {shlex.quote(sys.executable)} -m lyra "$@"; }}; '
    for command, shown in examples(page):
        done = subprocess.run(
            ["bash", "-c", define + command],
            cwd=tmp_path,
            env=os.environ | {"COLUMNS": "120"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        refused = any(line.startswith("lyra: ") for line in shown)
        assert done.returncode == (2 if refused else 0), f"$ {command}\n{done.stdout}"
        assert first_missing(shown, done.stdout) is None, f"$ {command}\n{done.stdout}"


@cache
def commands():
    """Every command, by its words."""

    def walk(words, command):
        yield words, command
        if isinstance(command, TyperGroup):
            context = typer.Context(command)
            for name in command.list_commands(context):
                yield from walk((*words, name), command.resolve_command(context, [name])[1])

    return dict(walk((), typer.main.get_command(app)))


def options_of(command):
    return {"--help"} | {name for each in command.params for name in each.opts + each.secondary_opts}


def unknown_in(line):
    """The first command or option after `lyra` that does not exist."""
    path, naming = (), True
    words = iter(re.sub(r"\"[^\"]*\"|'[^']*'", "TEXT", line).split())
    for word in (word.strip("[]…") for word in words):
        command = commands()[path]
        if word in ("|", "#", ">", "<", "&&", "&"):
            break
        if re.match(r"--?[a-z]", word):
            if word.partition("=")[0] not in options_of(command):
                return word
            if any(word in each.opts and not each.is_flag for each in command.params):
                next(words, None)
        elif naming and isinstance(command, TyperGroup) and re.fullmatch(r"[a-z|]+", word):
            if missing := [name for name in word.split("|") if (*path, name) not in commands()]:
                return None if path == ("hands",) else missing[0]  # any other word is a search
            path += (word.split("|")[0],)
        else:
            naming = False
    return None


@each_page
def test_the_commands_and_options_that_are_named_exist(page):
    known = LLAMA_SERVER.union(*map(options_of, commands().values()))
    unknown = []
    for token in parsed(page):
        if token.type == "code_inline" and token.content.startswith("--"):
            unknown += set(re.findall(r"--[a-z][\w-]*", token.content)) - known
        if token.type == "code_inline" or (token.type == "fence" and token.info in ("sh", "console")):
            lines = re.findall(
                r"(?m)(?:^|^\$ |scripts/|[|=]\S* )lyra (.*)", token.content.replace("\\\n", "")
            )
            unknown += [f"{word} in `lyra {line}`" for line in lines if (word := unknown_in(line))]
    assert unknown == []


def test_every_command_is_in_the_manual():
    manual = " ".join(" ".join(page.read_text(encoding="utf-8") for page in PAGES).split())
    assert [words for words in commands() if " ".join(("lyra", *words)) not in manual] == []


@each_page
def test_links_lead_somewhere(page):
    targets = [token.attrs.get("href") or token.attrs.get("src") for token in parsed(page)]
    local = [target.partition("#")[0] for target in targets if target and "://" not in target]
    assert [target for target in local if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("line", "unknown"),
    [
        ('--backend cloud say "--hello" --json | jq --raw-output', None),
        ("sessions add DATE [--net AMOUNT] --profit 5", "--profit"),
        ("bench arena|sprint", "sprint"),
        ("stat", "stat"),
    ],
)
def test_a_wrong_name_would_be_caught(line, unknown):
    assert unknown_in(line) == unknown


def test_wrong_output_would_be_caught():
    printed = "one\ntwo   2\nthree\n"
    assert first_missing(["one", ELIDED, f"t{ELIDED} 2"], printed) is None
    assert first_missing(["three", "one"], printed) == "one"
    assert first_missing(["two"], printed) == "two"
