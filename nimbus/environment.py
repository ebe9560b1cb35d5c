"""Reads what settings need from outside: the data folder, secrets and service addresses."""

import ipaddress
import json
import os
import re
import secrets
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any

import environ
from cryptography.fernet import Fernet
from django.core.exceptions import ImproperlyConfigured

_GENERATED = "generated-"  # so that such a key is known wherever it is copied to
_GENERATORS: dict[str, Callable[[], str]] = {
    "NIMBUS_SECRET_KEY": lambda: _GENERATED + secrets.token_urlsafe(50),
    "NIMBUS_VAULT_KEYS": lambda: Fernet.generate_key().decode(),
}
# `user:pass/word@host`, where a parser ends the host at the slash. A port before a path or a query is no such case.
_UNENCODED_PASSWORD = re.compile(r"[\w+]+://[^/?#@\[:]*:(?!\d+[/?,])[^/?#@]*[/?#].*@")
_STARTTLS_PORTS = (25, 587)


def text(name: str, default: str = "") -> str:
    """An empty variable is an unset one."""
    return os.environ.get(name, "").strip() or default


def url(name: str, *schemes: str, default: str = "") -> str:
    value = text(name, default)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {schemes[0]}://.")
    if _UNENCODED_PASSWORD.match(value):
        raise ImproperlyConfigured(f"{name} has /, ? or # in its password: percent-encode them as %2F, %3F and %23.")
    return value


def mail_server(address: str) -> dict[str, Any]:
    config = dict(environ.Env.email_url_config(address or "dummymail://"))
    # `smtps` is TLS from the first byte. django-environ takes it for STARTTLS, which is right only on those ports.
    if address.startswith("smtps://") and config["EMAIL_PORT"] not in _STARTTLS_PORTS:
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config


def sender(name: str) -> str:
    value = text(name)
    address = parseaddr(value)[1]
    if value and not ("@" in address and address.isascii()):
        raise ImproperlyConfigured(
            f"{name} must be an address in ASCII, such as a@shop.example or Shop <a@shop.example>."
        )
    return value


def one_of(name: str, *choices: str) -> str:
    if (value := text(name, choices[0])) not in choices:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(choices)}.")
    return value


def count(name: str, default: int, *, least: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(value)


def require(*names: str, because: str) -> None:
    if missing := [name for name in names if not text(name)]:
        raise ImproperlyConfigured(f"Set {', '.join(missing)}: {because}.")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def data_dir() -> Path:
    folder = Path(text("NIMBUS_DATA_DIR", "nimbus-data")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"NIMBUS_DATA_DIR ({folder}) can't be used: {error.strerror}.") from None
    return folder


def secret(name: str, folder: Path) -> str:
    """From the environment, or else generated once and kept in the data folder."""
    if value := text(name):
        return value
    path = folder / "secrets.json"
    try:
        if not path.exists():
            write_private(path, {key: generate() for key, generate in _GENERATORS.items()}, replace=False)
        return str(json.loads(path.read_text())[name])
    except (OSError, ValueError, KeyError) as error:
        raise ImproperlyConfigured(f"Set {name}, or mend {path}, which can't be used: {error}.") from None


def vault_keys(folder: Path) -> list[str]:
    keys = secret("NIMBUS_VAULT_KEYS", folder).replace(",", " ").split()
    try:
        for key in keys or [""]:
            Fernet(key)
    except ValueError:
        raise ImproperlyConfigured("NIMBUS_VAULT_KEYS must be Fernet keys, separated by commas.") from None
    return keys


def refuse_generated(folder: Path, *, secret_key: str, vault_key: str) -> None:
    """A generated secret has lain beside the database, and so in every copy of the data folder."""
    kept = ""
    with suppress(OSError, ValueError):
        kept = (folder / "secrets.json").read_text()
    if secret_key.startswith(_GENERATED) or json.dumps(secret_key) in kept:
        raise ImproperlyConfigured(
            "Production refuses a generated NIMBUS_SECRET_KEY: set a new one, and put this in NIMBUS_OLD_SECRET_KEYS."
        )
    if vault_key in kept:
        raise ImproperlyConfigured(
            "Production refuses a generated vault key: put a new one before it in NIMBUS_VAULT_KEYS, "
            "and run `nimbus rotate_vault_keys`."
        )


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config = environ.Env.db_url_config(address or "sqlite://:memory:")
    if not address:
        config["NAME"] = str(folder / "nimbus.sqlite3")
    if config["ENGINE"].endswith("sqlite3"):
        if sqlite3.sqlite_version_info < (3, 35):  # for the ids of a bulk insert
            raise ImproperlyConfigured(f"SQLite must be 3.35 or later, and this is {sqlite3.sqlite_version}.")
        # IMMEDIATE takes the write lock as a transaction begins, which is what stands in for row locks.
        # Every thread has a page cache of its own, and any write empties it, so it is kept to 128 kB.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-128;"
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
    else:
        config["ENGINE"] = "nimbus.runtime.postgres"
        config["DISABLE_SERVER_SIDE_CURSORS"] = True  # they don't survive a transaction pooler
        config["OPTIONS"] = _postgres_options(config.get("OPTIONS", {}))
    return dict(config)


def _postgres_options(from_url: dict[str, Any]) -> dict[str, Any]:
    size = count("NIMBUS_DATABASE_POOL_SIZE", 10, least=2)
    return {
        "connect_timeout": 5,
        # A server that vanishes without closing its connections is noticed within half a minute.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
        **from_url,
        # The pool doubles its pause between attempts to reconnect. Giving up early starts it afresh.
        "pool": {"min_size": 1, "max_size": size, "timeout": 10, "reconnect_timeout": 3},
    }


def write_private(path: Path, content: dict[str, Any], *, replace: bool = True) -> None:
    """Write JSON that only its owner can read, whole or not at all. Without `replace`, the first writer wins."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        json.dump(content, draft, indent=2)
        draft.flush()
        os.fsync(draft.fileno())
    try:
        (os.replace if replace else os.link)(draft.name, path)
    except FileExistsError:
        pass
    finally:
        Path(draft.name).unlink(missing_ok=True)
