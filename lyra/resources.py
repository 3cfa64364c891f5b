"""The files that ship with Lyra: data/ and prompts/."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"


@cache
def prompt(name: str) -> str:
    """The text of prompts/NAME.md."""
    return (_ROOT / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()
