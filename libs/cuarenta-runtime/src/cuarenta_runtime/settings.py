"""The settings that every service shares. Each field is read from `CUARENTA_<FIELD>`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeAlias, TypeVar
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    FilePath,
    SecretStr,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .postgres_url import parse_url

PREFIX: Final = "CUARENTA_"


class SettingsError(Exception):
    """Names each bad setting and the cause, and never its value."""


def _split(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


def _split_secrets(value: object) -> object:
    """A secret that holds a comma is given in a JSON list."""
    return json.loads(value) if isinstance(value, str) and value.startswith('["') else _split(value)


def _http_urls(urls: tuple[str, ...]) -> tuple[str, ...]:
    for url in map(urlsplit, urls):
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("expected addresses such as http://host:port, separated by commas")
    return tuple(url.rstrip("/") for url in urls)


def _upper(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


CommaList: TypeAlias = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Urls: TypeAlias = Annotated[CommaList, AfterValidator(_http_urls)]
Seconds: TypeAlias = Annotated[float, Field(gt=0, lt=1e9)]
Count: TypeAlias = Annotated[int, Field(gt=0)]
Port: TypeAlias = Annotated[int, Field(ge=0, le=65535)]
AnyCase: Final = BeforeValidator(_upper)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    secret: SecretStr
    old_secrets: Annotated[tuple[SecretStr, ...], NoDecode, BeforeValidator(_split_secrets)] = ()
    database_url: SecretStr | None = None
    database_connections: Count = 8
    database_disk_gb: float | None = Field(None, gt=0, lt=1e9)

    kafka_servers: CommaList = ()
    topic_prefix: str = Field("cuarenta", pattern=r"^[A-Za-z0-9._-]{1,100}$")
    kafka_partitions: Count = 8
    kafka_replication: Count = 1
    kafka_min_in_sync: Count = 1
    kafka_session_seconds: Seconds = 6
    kafka_security_protocol: Annotated[
        Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"], AnyCase
    ] = "PLAINTEXT"
    kafka_sasl_mechanism: Annotated[Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"], AnyCase] = (
        "SCRAM-SHA-512"
    )
    kafka_username: str | None = None
    kafka_password: SecretStr | None = None
    kafka_ca_file: FilePath | None = None

    internal_host: str = "127.0.0.1"
    internal_port: Port | None = None
    match_url: Urls = ()
    season_url: Urls = ()
    rivals_url: Urls = ()
    gateway_url: Urls = ()

    heartbeat_seconds: Seconds = 2
    drain_seconds: float = Field(0, ge=0, le=3600)
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], AnyCase] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _without_stray_spaces(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {key: v.strip() if isinstance(v, str) else v for key, v in values.items()}

    @field_validator("secret")
    @classmethod
    def _is_long_enough(cls, secret: SecretStr) -> SecretStr:
        if len(secret) < 32:
            raise ValueError("must hold at least 32 characters")
        return secret

    @field_validator("old_secrets")
    @classmethod
    def _are_long_enough(cls, secrets: tuple[SecretStr, ...]) -> tuple[SecretStr, ...]:
        if any(len(secret) < 32 for secret in secrets):
            raise ValueError(
                "each must hold at least 32 characters. Separate them with commas, or give a JSON"
                " list if one holds a comma"
            )
        return secrets

    @field_validator("database_url")
    @classmethod
    def _is_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        schemes = ("postgresql://", "postgres://", "sqlite:///")
        if url and not url.get_secret_value().startswith(schemes):
            raise ValueError("expected postgresql://user:password@host:port/database")
        if url and not url.get_secret_value().startswith("sqlite:"):
            parse_url(url.get_secret_value())
        return url

    @field_validator("kafka_servers")
    @classmethod
    def _are_host_ports(cls, servers: tuple[str, ...]) -> tuple[str, ...]:
        if not all(server.rpartition(":")[2].isdigit() and "/" not in server for server in servers):
            raise ValueError("expected host:port, separated by commas")
        return servers

    # These two are not model validators, which run only once every field is valid.
    @field_validator("kafka_min_in_sync")
    @classmethod
    def _is_within_replication(cls, count: int, earlier: ValidationInfo) -> int:
        if count > earlier.data.get("kafka_replication", count):
            raise ValueError(f"more than {PREFIX}KAFKA_REPLICATION")
        return count

    @field_validator("kafka_username", "kafka_password")
    @classmethod
    def _is_given_with_sasl(cls, value: object, earlier: ValidationInfo) -> object:
        if value is None and earlier.data.get("kafka_security_protocol", "").startswith("SASL"):
            raise ValueError("required with SASL")
        return value

    @property
    def keys(self) -> list[bytes]:
        """The secret, and then those that are also accepted while it is being changed."""
        secrets = (self.secret, *self.old_secrets)
        return list(dict.fromkeys(each.get_secret_value().encode() for each in secrets))

    @property
    def peers(self) -> dict[str, tuple[str, ...]]:
        """The internal addresses of each service's replicas."""
        return {
            "match": self.match_url,
            "season": self.season_url,
            "ai-rivals": self.rivals_url,
            "gateway": self.gateway_url,
        }


S = TypeVar("S", bound=Settings)


def load_settings(kind: type[S], *required: str, **given: Any) -> S:
    """Read the environment, with `given` taking precedence. The error has every fault.

    `required` are the optional settings that this way of running needs.
    """
    if required:
        check: dict[str, Any] = {"_is_given": field_validator(*required)(_is_given)}
        kind = create_model(kind.__name__, __base__=kind, __validators__=check)
    try:
        return kind(**given)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            cause = "required" if fault["type"] == "missing" else fault["msg"]
            name = f"{PREFIX}{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
            lines.append(name + cause.removeprefix("Value error, "))
        raise SettingsError("\n".join(lines)) from None


def _is_given(value: object) -> object:
    if value in (None, ()):
        raise ValueError("required")
    return value


def faults_in(kinds: Iterable[type[Settings]], **given: Any) -> list[str]:
    """Those of several services' settings, each once."""
    faults: list[str] = []
    for kind in kinds:
        try:
            load_settings(kind, **{name: given[name] for name in given.keys() & kind.model_fields})
        except SettingsError as error:
            faults += [line for line in str(error).splitlines() if line not in faults]
    return faults


def sqlite_url(file: Path) -> str:
    return f"sqlite:///{file}"
