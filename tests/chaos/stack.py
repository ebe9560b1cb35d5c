"""All of Nimbus on loopback, as it is deployed, with the fakes around it. Linux only.

with Production(logs, orders=[Order("kettle", "K-1", 900_00)], copies={"turns": 2}) as stack:
    stack.url, stack.shops["kettle"], stack.processes["turns.2"].kill()
"""

import json
import os
import secrets
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest
from cryptography.fernet import Fernet

from tests import servers
from tests.chaos import outside
from tests.chaos.processes import Process
from tests.chaos.web import Connection, Unanswered

ROOT = Path(__file__).resolve().parents[2]
SHOPS = {"kettle": "razorpay", "loom": "stripe", "mango": "razorpay", "nib": "stripe"}
TUNABLE = ("_EMBEDDINGS", "_POOL_SIZE", "_THREADS")  # the caller's variables that reach the processes
SITE = "https://shop.test"  # the origin of every shop's pages


@contextmanager
def exiting_cleanly():
    """For a program that runs a stack: Ctrl-C or SIGTERM stops its processes, and a missing server is one sentence."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except pytest.skip.Exception as missing:
        sys.exit(f"This needs PostgreSQL and Redis, and {missing.msg}.")
    except KeyboardInterrupt:
        sys.exit(130)


@dataclass(frozen=True)
class Order:
    """Each has a customer of its own. With no `charges_paise`, it was paid for in one payment."""

    shop: str
    number: str
    total_paise: int
    charges_paise: tuple = ()
    is_cash: bool = False

    @property
    def email(self):
        return f"{self.number.lower()}@customers.test"

    @property
    def payments(self):
        prefix = "cash" if self.is_cash else {"razorpay": "pay", "stripe": "pi"}[SHOPS[self.shop]]
        charges = enumerate(self.charges_paise or [self.total_paise])
        return {f"{prefix}_{self.number.replace('-', '')}x{place}": paise for place, paise in charges}


class Stack:
    def __init__(self, logs, *, orders=(), model_s=0, seed=None, code=ROOT, **env):
        """Each process appends to a file in `logs`. With a seed, the gateways' webhooks are unreliable.

        `code` is the checkout to run, which brings its own Procfile and its own stand-in for the model.
        """
        self.code = code
        self.logs, self.port, self.processes = Path(logs), servers.free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.model, self.mail = outside.Model(model_s, code), outside.MailServer()
        self.gateways = {kind.name: kind(self.url, seed=seed) for kind in (outside.Razorpay, outside.Stripe)}
        self._orders, self._extra_env = orders, env

    def __enter__(self):
        self.logs.mkdir(parents=True, exist_ok=True)
        for old in self.logs.glob("*.log"):
            old.unlink()
        with ExitStack() as self._running:
            self.folder = Path(self._running.enter_context(tempfile.TemporaryDirectory(prefix="nimbus-stack-")))
            for fake in (self.model, self.mail, *self.gateways.values()):
                self._running.enter_context(fake)
            self.env = self._environment()
            self._start()
            for process in self.processes.values():
                process.wait_until_ready()
            self._running = self._running.pop_all()
        return self

    def __exit__(self, *exception):
        self._running.close()

    def run(self, command, *, input="", check=True):
        """A shell command, such as `nimbus verify_audit`, in the processes' environment."""
        options = {"env": self.env, "cwd": self.folder, "capture_output": True, "text": True}
        done = subprocess.run(command, shell=True, input=input, **options)
        assert not (check and done.returncode), f"`{command}` failed:\n{done.stderr}"
        return done

    def query(self, sql):
        with closing(self._connect()) as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def _environment(self):
        """Nothing of the caller's own Nimbus, and no vendor's key, gets through."""
        inherited = ("NIMBUS_", "ANTHROPIC_", "CELERY_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
        return {
            **{k: v for k, v in os.environ.items() if not k.startswith(inherited) or k.endswith(TUNABLE)},
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "PYTHONPATH": str(self.code),
            "DJANGO_SETTINGS_MODULE": "nimbus.settings",
            "NIMBUS_DATA_DIR": str(self.folder),
            "NIMBUS_BASE_URL": self.url,
            "NIMBUS_SECRET_KEY": secrets.token_urlsafe(50),
            "NIMBUS_VAULT_KEYS": Fernet.generate_key().decode(),
            "NIMBUS_ANTHROPIC_API_KEY": self.model.key,
            "NIMBUS_ANTHROPIC_BASE_URL": self.model.url,
            **{f"NIMBUS_{name.upper()}_BASE_URL": gateway.url for name, gateway in self.gateways.items()},
            "EMAIL_URL": self.mail.url,
            "NIMBUS_HOST": "127.0.0.1",
            "PORT": str(self.port),
            **self._extra_env,
        }

    def _open_shops(self):
        shops = {}
        for order in self._orders:
            gateway = self.gateways[SHOPS[order.shop]]
            for payment, paise in order.payments.items():
                gateway.capture(payment, paise)
                gateway.shop_of[payment] = order.shop
            new_shop = {"site": SITE, "gateway": gateway.name, "keys": gateway.keys, "placed": []}
            shop = shops.setdefault(order.shop, new_shop)
            shop["placed"].append(vars(order) | {"email": order.email, "payments": order.payments})
        self.shops = json.loads(self.run("python -m tests.chaos.seed", input=json.dumps(shops)).stdout)

    def _spawn(self, name, command, **options):
        if isinstance(command, str):
            command, options = ["sh", "-c", f"exec {command}"], {"env": self.env, "cwd": self.folder, **options}
        process = Process(name, command, log=self.logs / f"{name}.log", **options)
        self.processes[name] = self._running.enter_context(process)
        return process

    def _is_serving(self, process):
        with Connection(self.url, {}) as web:
            try:
                return web.once("GET", "/healthz")[0] == 200
            except Unanswered:
                return False


class Production(Stack):
    """PostgreSQL with fsync on, Redis, and the processes of deploy/Procfile. A worker is named like `turns.1`."""

    def __init__(self, logs, *, copies=None, behind_pgbouncer=False, **options):
        super().__init__(logs, **options)
        self._copies, self._behind_pgbouncer = copies or {}, behind_pgbouncer

    def _start(self):
        self.postgres_port, self.redis_port = servers.free_port(), servers.free_port()
        self.env["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{self.postgres_port}/postgres"
        self.env["REDIS_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"
        command, options = self._running.enter_context(servers.postgres_cluster(self.postgres_port))
        options |= {"stop_with": signal.SIGINT, "is_ready": lambda _: servers.postgres_is_ready(self.postgres_port)}
        self._spawn("postgres", command, **options).wait_until_ready()
        if self._behind_pgbouncer:
            self.env["DATABASE_URL"] = self._running.enter_context(servers.pgbouncer(self.postgres_port))
        redis = servers.redis_command(self.redis_port)
        self._spawn("redis", redis, cwd=self.folder, is_ready=lambda _: servers.is_listening(self.redis_port))

        lines = (self.code / "deploy" / "Procfile").read_text().splitlines()
        procfile = dict(line.split(": ", 1) for line in lines if line and not line.startswith("#"))
        self.run(procfile["release"])
        self._open_shops()
        self._spawn("web", procfile["web"], is_ready=self._is_serving)
        for kind in (kind for kind, command in procfile.items() if " worker " in command):
            for number in range(1, self._copies.get(kind, 1) + 1):
                self._spawn(f"{kind}.{number}", procfile[kind], is_ready=lambda it: it.is_connected_to(self.redis_port))
        self._spawn("beat", procfile["beat"])

    def _connect(self):
        return psycopg.connect(self.env["DATABASE_URL"], autocommit=True)


class OneProcess(Stack):
    """`nimbus serve` on SQLite, named `server`."""

    def _start(self):
        self.run("nimbus migrate --no-input")
        self._open_shops()
        self._spawn("server", f"nimbus serve --port {self.port}", is_ready=self._is_serving)

    def _connect(self):
        return sqlite3.connect(self.folder / "nimbus.sqlite3", timeout=30)
