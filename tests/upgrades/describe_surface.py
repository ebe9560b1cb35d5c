"""`describe_surface.py CODE RECORD` writes down the public surface of the code in a folder. `surface.of` runs it.

The same script describes a release and the present code, so it imports only documented names, and asks Django, Celery
and the MCP client for the rest. It needs a fresh process: one in which tests have run holds tasks that no worker would.
"""

import asyncio
import importlib.util
import inspect
import io
import json
import os
import pkgutil
import re
import runpy
import shlex
import sys
from contextlib import contextmanager, suppress
from enum import EnumType
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import django
from celery.app.utils import find_app
from django.apps import apps
from django.core.management import BaseCommand, CommandError, call_command, get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from mcp import Client, StdioServerParameters

# What README.md and docs/ give. Add a name here when they give a new one.
PYTHON_NAMES = [
    "agent.output_check",
    "agent.output_check.Known",
    "agent.output_check.objection",
    "agent.reading.read",
    "agent.reading.training",
    "agent.tools.safeguards.matrix",
    "approvals.gate",
    "nimbus.asgi:application",
    "refunds.eligibility.decide",
    "refunds.payouts",
    "refunds.search",
    "refunds.tasks.advance_refund",
    "tenants.console.console_view",
    "tenants.console.page_of",
    "tenants.spreadsheets.download",
]
SETTING = re.compile(r"NIMBUS_\w+|(DATABASE|REDIS|EMAIL)_URL")
AS_PRIYA = ["--tenant", "nimbuspay", "--customer", "priya@example.com"]


def describe(code):
    tool_server = asyncio.run(mcp_server(code))
    with watching_the_environment() as settings_read:
        read_production_settings()
        django.setup()
        assert is_ours("nimbus", code), f"Nimbus was not imported from {code}."
        record = {
            "tasks": tasks(),  # first, while no more is imported than in a worker
            "routes": sorted(set(routes(get_resolver().url_patterns))),
            "commands": commands(code),
            "json keys": json_keys(),
            "models": models(code),
            "notice templates": names_listed_with("proposed_less", code),
            "triggers": names_listed_with("order_total", code),
            "python names": dict(python_names()),
            "documented calls": dict(documented_calls()),
        }
    return record | {"settings": sorted(settings_read), "procfile": procfile(code), "mcp": tool_server}


def is_ours(module_name, code):
    package = sys.modules[module_name.partition(".")[0]]
    return Path(getattr(package, "__file__", None) or "/").resolve().parent.parent == code


@contextmanager
def watching_the_environment():
    names, look_up = set(), type(os.environ).__getitem__

    def watched(environment, name):
        # A library that walks through the whole environment has not read a setting.
        if SETTING.fullmatch(name) and sys._getframe(1).f_code.co_name != "__iter__":
            names.add(name)
        return look_up(environment, name)

    with patch.object(type(os.environ), "__getitem__", watched):
        yield names


def read_production_settings():
    """Some variables are read only for PostgreSQL. Reading settings connects to nothing."""
    os.environ["DATABASE_URL"] = "postgres://nimbus@127.0.0.1:1/nimbus"
    runpy.run_module(os.environ["DJANGO_SETTINGS_MODULE"])
    del os.environ["DATABASE_URL"]


def tasks():
    app = find_app("nimbus")  # as `celery -A nimbus` does
    app.loader.import_default_modules()
    return {
        name: {"queue": queue_of(task), **parameters(task.run)}
        for name, task in sorted(app.tasks.items())
        if not name.startswith("celery.")
    }


def queue_of(task):
    return getattr(task, "queue", None) or task.app.amqp.router.route({}, task.name)["queue"].name


def routes(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(entry.pattern))  # a caller never sees the converter
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        elif not route.startswith("/admin/") or re.fullmatch(r"index|\w+_changelist", entry.name or ""):
            yield route  # the admin's other pages are Django's to arrange


def commands(code):
    djangos_own = {flag for action in BaseCommand().create_parser("", "")._actions for flag in action.option_strings}
    described = {}
    for name, app in sorted(get_commands().items()):
        if not is_ours(app, code):
            continue
        actions = load_command_class(app, name).create_parser("nimbus", name)._actions
        positionals = [action for action in actions if not action.option_strings]
        arguments = {f"positional {place}": action for place, action in enumerate(positionals, start=1)}
        arguments |= {flag: action for action in actions for flag in action.option_strings if flag not in djangos_own}
        described[name] = {
            label: {"takes a value": action.nargs != 0, "choices": sorted(map(str, action.choices or ()))}
            for label, action in arguments.items()
        } | {"requires": [label for label, action in arguments.items() if action.required]}
    return described


def json_keys():
    Path("orders.csv").write_text("order_id,email,placed_at,amount\n1,a@example.com,2026-06-02,10\n2,,never,\n")
    call = {"tool": "find_customer_by_email", "args": {"email": "priya@example.com"}, "result": {}}
    Path("runs.jsonl").write_text(json.dumps({"calls": [call]}))
    asks = "My order 448100 arrived very late. I'd like a refund."
    return {
        "demo.json": keys(json.loads(Path("demo.json").read_text())),
        "chat": keys(printed("chat", *AS_PRIYA, "--yes", asks), depth=2),  # what a step holds is the planner's affair
        "check_contracts": keys(printed("check_contracts", "--replay", "runs.jsonl")),
        "classify": keys(printed("classify", stdin=asks)),
        "doctor": keys(printed("doctor")),
        "import_orders": keys(printed("import_orders", "--tenant", "nimbuspay", "--dry-run", "orders.csv")),
        "reconcile": keys(printed("reconcile", "--tenant", "nimbuspay")),
    }


def printed(*arguments, stdin=""):
    out = io.StringIO()
    # `doctor` prints, and then fails for want of workers. A command that prints nothing loses every key.
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))), suppress(CommandError):
        call_command(*arguments, "--json", stdout=out)
    return json.loads(out.getvalue() or "null")


def keys(value, depth=9, at=""):
    found = set()
    if isinstance(value, list):
        found.update(*(keys(item, depth, f"{at}[]") for item in value))
    elif isinstance(value, dict) and depth:
        for name, item in value.items():
            found.update([f"{at}.{name}"], keys(item, depth - 1, f"{at}.{name}"))
    return sorted(found)


def models(code):
    return {
        app.label: {
            model.__name__: {
                "table": model._meta.db_table,
                "columns": sorted(field.column for field in model._meta.concrete_fields),
            }
            for model in app.get_models(include_auto_created=True)
        }
        for app in apps.get_app_configs()
        if is_ours(app.name, code)
    }


def names_listed_with(known_name, code):
    """The keys of the dictionary, or the values of the enumeration, that holds this one, in whichever module."""
    names = set()
    for module in [module for name, module in list(sys.modules.items()) if is_ours(name, code)]:
        for value in vars(module).values():
            if type(value) is dict or issubclass(type(value), EnumType):
                listed = [str(getattr(each, "value", each)) for each in value]
                names.update(listed if known_name in listed else ())
    return sorted(names)


def python_names():
    for name in PYTHON_NAMES:
        try:
            found = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        if inspect.ismodule(found):
            yield name, {"uses": ["import", "python -m"] if runs_as_a_program(found) else ["import"]}
        elif ":" in name:  # an ASGI server passes its arguments by position
            yield name, {"is callable": callable(found)}
        else:
            yield name, parameters(getattr(found, "run", found))  # a task's are those of its `run`


def runs_as_a_program(module):
    if hasattr(module, "__path__"):
        return importlib.util.find_spec(f"{module.__name__}.__main__") is not None
    return '__name__ == "__main__"' in Path(module.__file__).read_text(encoding="utf-8")


def parameters(function):
    every = inspect.signature(function).parameters.values()
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return {
        "by position": [f"{n}. {each.name}" for n, each in enumerate(named, 1) if each.kind != each.KEYWORD_ONLY],
        "by keyword": [each.name for each in named if each.kind != each.POSITIONAL_ONLY],
        "requires": [each.name for each in named if each.default is each.empty],
    }


def documented_calls():
    """A call that no longer fits is left out, and so is told as a loss among the others."""
    with suppress(ImportError, AttributeError, TypeError):
        from agent.reading import read

        reading = read("order 5512 late aaya, 2 hazaar wapas karo", order_ids=["5512"])
        parts = {name: getattr(reading, name) for name in ("reason", "order_ids", "amount_paise", "language")}
        yield "agent.reading.read", {"intent": reading.intent.value, **parts}
    with suppress(ImportError, AttributeError, TypeError):
        from agent.output_check import Known, objection

        replies = ("Which order is this about?", "We have refunded ₹500.")
        yield "agent.output_check", {reply: "refused" if objection(reply, Known()) else "passed" for reply in replies}


def procfile(code):
    [path] = [*code.glob("Procfile"), *code.glob("*/Procfile")]
    processes = {}
    for name, line in re.findall(r"(?m)^([\w-]+): *(.+)$", path.read_text()):
        words = shlex.split(line)
        flags = dict(pairwise(words))
        processes[name] = {
            "program": words[0],
            "entry point": f"{flags['-A']} {flags[flags['-A']]}" if "-A" in flags else words[1],
            "queues": flags["-Q"].split(",") if "-Q" in flags else [],
            "settings": re.findall(r"\$\{(\w+)", line),
        }
    return processes


async def mcp_server(code):
    arguments = [str(code / "manage.py"), "mcp", *AS_PRIYA]
    async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))) as client:
        return {
            "name": client.server_info.name,
            "tools": {
                tool.name: {
                    "arguments": sorted(tool.input_schema.get("properties", ())),
                    "requires": sorted(tool.input_schema.get("required", ())),
                }
                for tool in (await client.list_tools()).tools
            },
            "resources": {each.name: str(each.uri) for each in (await client.list_resources()).resources},
            "prompts": {
                prompt.name: {
                    "arguments": [argument.name for argument in prompt.arguments or ()],
                    "requires": [argument.name for argument in prompt.arguments or () if argument.required],
                }
                for prompt in (await client.list_prompts()).prompts
            },
        }


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(json.dumps(describe(Path(sys.argv[1]).resolve())))
