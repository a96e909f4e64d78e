"""What the host sets, in the environment or in `.env`."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import whitespace
from typing import Any, Literal

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from rules.core.refusals import Refusal
from rules.core.text import spelling
from rules.core.text.data_files import decode
from rules.registry import FLAGSHIP, find_ruleset

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """A setting is missing or wrong. The message says what the host should do."""


class _Environment(EnvSettingsSource):
    def prepare_field_value(
        self, field_name: str, field: FieldInfo, value: Any, value_is_complex: bool
    ) -> Any:
        """Drop any curly quotes that an editor has added, and take a blank value as no value."""
        return (value or "").strip(f"{whitespace}“”‘’") or None


class _EnvFile(_Environment):
    """The library's own reader needs to be told the encoding, and passes over mistyped lines."""

    def _load_env_vars(self) -> dict[str, str]:
        # Notepad and PowerShell save with a byte-order mark or as UTF-16.
        text = decode(ENV_FILE.read_bytes()) if ENV_FILE.is_file() else ""
        if mistakes := list(_mistyped_lines(text)):
            raise _wrong(mistakes)
        values = dotenv_values(stream=io.StringIO(text))
        return {name.lower(): value for name, value in values.items() if value}


class Settings(BaseSettings):
    """`Settings()` reads what the host has set, and `Settings.model_construct` reads nothing."""

    model_config = SettingsConfigDict(env_ignore_empty=True)

    token: SecretStr | None = Field(None, alias="DISCORD_TOKEN")
    db: Path = Field(Path("warherald.db"), alias="WARHERALD_DB")
    ruleset: str = Field(FLAGSHIP.key, alias="WARHERALD_RULESET")
    challenge_hours: float = Field(24, gt=0, le=24 * 30, alias="WARHERALD_CHALLENGE_HOURS")
    privacy_url: HttpUrl | None = Field(None, alias="WARHERALD_PRIVACY_URL")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        "INFO", alias="WARHERALD_LOG_LEVEL"
    )

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **__: Any
    ) -> tuple[EnvSettingsSource, ...]:
        """Let the environment win over `.env`."""
        return _Environment(settings_cls), _EnvFile(settings_cls)

    @field_validator("db")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        if not str(path).isprintable():  # Between double quotes, C:\temp has a tab in it.
            raise ValueError("write a path that has backslashes without quotes round it")
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @field_validator("ruleset")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            return find_ruleset(name).key
        except Refusal as refusal:
            raise ValueError(refusal.message) from None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise _wrong(
            f"{f['loc'][0]}: {f['msg'].removeprefix('Value error, ')}" for f in error.errors()
        ) from None


def _mistyped_lines(text: str) -> Iterator[str]:
    """Describe each line that would be ignored. Quote none, since it may hold the token."""
    known = [field.alias or name for name, field in Settings.model_fields.items()]
    for line in parse_stream(io.StringIO(text)):
        written, name = line.original.string, (line.key or "").upper()
        number = line.original.line + written[: -len(written.lstrip())].count("\n")
        if line.error or (name and line.value is None):
            yield f"Line {number} of {ENV_FILE} is not written as NAME=value."
        elif name not in known and (near := spelling.nearest(name, known, whole=True)):
            yield f"Line {number} of {ENV_FILE} names no setting. Did you mean {near}?"


def _wrong(faults: Iterable[str]) -> SettingsError:
    return SettingsError("\n".join(["A setting is wrong. See .env.example.", *faults]))
