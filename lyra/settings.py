"""Settings: config.toml in Lyra's home, overridden by LYRA_* variables."""

import os
import tomllib
from pathlib import Path
from typing import Literal

from platformdirs import user_config_path, user_data_path
from pydantic import BaseModel, ValidationError

from lyra.errors import LyraError


def home() -> Path:
    """The folder for the database, its backups and the REPL's history."""
    return Path(os.environ.get("LYRA_HOME") or user_data_path("lyra", appauthor=False)).expanduser()


def settings_file() -> Path:
    folder = home() if os.environ.get("LYRA_HOME") else user_config_path("lyra", appauthor=False)
    return folder / "config.toml"


class Settings(BaseModel, extra="forbid"):
    name: str | None = None
    currency: str = "USD"
    bare_sizes: Literal["money", "percent"] = "money"
    backend: str = "offline"


def load_settings(backend: str | None = None) -> Settings:
    """The settings in force. `backend` is the --backend option, which wins over everything."""
    path = settings_file()
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        if chosen := backend or os.environ.get("LYRA_BACKEND"):
            values["backend"] = chosen
        return Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        raise LyraError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except ValueError as error:
        raise LyraError(f"{path}: {error}") from None
