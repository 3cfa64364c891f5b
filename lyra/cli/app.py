"""The `lyra` command. A subcommand's module is imported only when it runs."""

import sys
from importlib import import_module
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperCommand, TyperGroup

from lyra import __version__
from lyra.cli.options import Backend
from lyra.errors import LyraError


class LazyGroup(TyperGroup):
    """Commands as NAME: ("module:attribute", summary). The attribute is a function or a Typer."""

    listed: ClassVar[dict[str, tuple[str, str]]]
    _only_listing = False

    def list_commands(self, ctx: Any) -> list[str]:
        self._only_listing = True  # help and completion need the summaries alone
        return list(self.listed)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.listed:
            return None
        target, summary = self.listed[cmd_name]
        if self._only_listing:
            return TyperCommand(cmd_name, help=summary)
        module, attribute = target.split(":")
        found = getattr(import_module(f"lyra.cli.{module}"), attribute)
        holder = typer.Typer(add_completion=False, rich_markup_mode=None)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=cmd_name)
            return typer.main.get_group(holder).commands[cmd_name]
        holder.command(cmd_name)(found)
        return typer.main.get_command(holder)


class Commands(LazyGroup):
    listed: ClassVar = {
        "say": ("say:say", "Take one turn, for scripts."),
        "replay": ("say:replay", "Run a transcript through the companion."),
        "equity": ("equity:equity", "Equity of hands and ranges."),
        "solve": ("solve:solve", "Solve a heads-up turn or river spot."),
        "sessions": ("sessions:sessions", "List, add and correct sessions."),
        "hands": ("hands:hands", "List, search and step through hands."),
        "players": ("players:players", "Look up and edit the files on players."),
        "stats": ("stats:stats", "Results, with how far to trust them."),
        "recap": ("recap:recap", "Sum up a session."),
        "import": ("transfer:import_files", "Bring in tracker exports and hand histories."),
        "export": ("transfer:export", "Write out sessions, hands or everything."),
        "backup": ("backup:backup", "Copy the database."),
        "restore": ("backup:restore", "Go back to a backup."),
        "bench": ("app:bench", "Run a benchmark."),
        "web": ("web:web", "Serve the phone page, replayer and tournament viewer."),
        "doctor": ("doctor:doctor", "Check the database, settings and backends."),
    }


class Benchmarks(LazyGroup):
    listed: ClassVar = {
        "companion": ("bench_companion:companion", "How well a set-up keeps the record."),
        "speed": ("bench_speed:speed", "Time Lyra, and its equity beside OMPEval."),
        "pokerbench": ("bench_pokerbench:pokerbench", "Grade a model against solver answers."),
        "arena": ("bench_arena:arena", "A paired test of how models decide."),
        "tournament": ("bench_tournament:tournament", "Models play each other, with table talk."),
    }


app = typer.Typer(cls=Commands, rich_markup_mode=None, pretty_exceptions_enable=False)
bench = typer.Typer(cls=Benchmarks, rich_markup_mode=None, help="Run a benchmark.")


@app.callback(invoke_without_command=True)
def lyra(
    ctx: typer.Context,
    backend: Backend = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A companion for live cash poker. With no command, opens the prompt."""
    ctx.obj = backend
    if version:
        print(__version__)
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        from lyra.cli.repl import repl

        repl(backend)


def main() -> None:
    try:
        sys.exit(app(prog_name="lyra", standalone_mode=False))
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(130)
    except (LyraError, OSError, UnicodeError, typer.TyperException) as error:
        from lyra.cli.output import printable

        cause = error.format_message() if hasattr(error, "format_message") else str(error)
        print("lyra:", " ".join(printable(cause).splitlines()), file=sys.stderr)
        sys.exit(2)
