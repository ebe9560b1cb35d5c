"""Whatever a release offered to other programs is still there. It may have been added to."""

import copy
import json
import re
import shutil

import pytest
from django.db import connection

from tests.installs import ROOT, Install
from tests.upgrades import describe_surface, growth, store, surface

FIRST_RELEASE = json.loads((store.STORED / "0.1.0" / "surface.json").read_text())

# For each kind of name: a word to rename wherever the code has it, and the loss that must then be told.
RENAMES = {
    "tasks": ("purge_old_chats", "agent.tasks.purge_old_chats is gone"),
    "routes": ("email_id", "/console/<slug>/mail/<email_id>/ is gone"),
    "commands": ("invite-again", "create_tenant: --invite-again is gone"),
    "json keys": ("replies", "chat: .replies is gone"),
    "models": ("Invitation", "tenants: Invitation is gone"),
    "notice templates": ("closed_unpaid", "closed_unpaid is gone"),
    "triggers": ("marked_customer", "marked_customer is gone"),
    "python names": ("page_of", "tenants.console.page_of is gone"),
    "documented calls": ("objection", "agent.output_check is gone"),
    "settings": ("NIMBUS_STRIPE_BASE_URL", "NIMBUS_STRIPE_BASE_URL is gone"),
    "procfile": ("WEB_CONCURRENCY", "web: settings: WEB_CONCURRENCY is gone"),
    "mcp": ("compose_customer_reply", "prompts: compose_customer_reply is gone"),
}


@pytest.fixture(scope="module")
def present(loaded_folder, tmp_path_factory):
    return surface.of(ROOT, Install(shutil.copytree(loaded_folder, tmp_path_factory.mktemp("surface") / "data")))


@pytest.mark.slow
def test_the_public_surface_only_grows(version, present):
    assert list(surface.losses(json.loads((version / "surface.json").read_text()), present)) == []


@pytest.mark.slow
def test_no_documented_name_would_be_missing_from_the_next_record(present):
    assert list(present["python names"]) == describe_surface.PYTHON_NAMES


@pytest.mark.slow
def test_renaming_each_kind_of_name_in_a_copy_of_the_code_is_caught(install, tmp_path):
    code = tmp_path.resolve() / "code"
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}
    for folder in [*packages, "templates", "deploy"]:
        shutil.copytree(ROOT / folder, code / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", code)
    words = re.compile(rf"\b({'|'.join(word for word, _ in RENAMES.values())})\b")
    for path in [*code.rglob("*.py"), *code.rglob("Procfile")]:
        if "migrations" not in path.parts:
            path.write_text(words.sub(r"\g<0>2", path.read_text(encoding="utf-8")), encoding="utf-8")
    for path in sorted(code.rglob("*"), reverse=True):  # a module or a package, as its importers now call it
        path.rename(path.with_name(words.sub(r"\g<0>2", path.name)))

    told = list(surface.losses(FIRST_RELEASE, surface.of(code, install)))

    assert RENAMES.keys() == FIRST_RELEASE.keys()
    assert [loss for kind, (_, loss) in RENAMES.items() if f"{kind}: {loss}" not in told] == []


def losses_after(path, change):
    part = new = copy.deepcopy(FIRST_RELEASE)
    for name in path:
        part = part[name]
    change(part)
    return list(surface.losses(FIRST_RELEASE, new))


BREAKS = {
    "queue: payments has become turns": (
        ["tasks", "refunds.tasks.advance_refund"],
        lambda it: it.update(queue="turns"),
    ),
    "commands: doctor is gone": (["commands"], lambda it: it.pop("doctor")),
    "positional 1 is gone": (["commands", "chat"], lambda it: it.pop("positional 1")),
    "--port is now required": (["commands", "serve", "requires"], lambda it: it.append("--port")),
    "False has become True": (["commands", "chat", "--yes"], lambda it: it.update({"takes a value": True})),
    "stripe is gone": (["commands", "set_gateway", "positional 1", "choices"], lambda it: it.remove("stripe")),
    ".admin.email is gone": (["json keys", "demo.json"], lambda it: it.remove(".admin.email")),
    "models: approvals is gone": (["models"], lambda it: it.pop("approvals")),
    "agent_turn has become turns": (["models", "agent", "Turn"], lambda it: it.update(table="turns")),
    "columns: wish is gone": (["models", "agent", "Session", "columns"], lambda it: it.remove("wish")),
    "2. facts is gone": (["python names", "refunds.eligibility.decide", "by position"], lambda it: it.pop()),
    "expecting is gone": (["python names", "agent.reading.read", "by keyword"], lambda it: it.remove("expecting")),
    "python -m is gone": (["python names", "agent.reading.training", "uses"], lambda it: it.remove("python -m")),
    "has become web:app": (["procfile", "web"], lambda it: it.update({"entry point": "web:app"})),
    "queues: notices is gone": (["procfile", "payments", "queues"], lambda it: it.remove("notices")),
    "nimbuspay-refund-tools has become tools": (["mcp"], lambda it: it.update(name="tools")),
    "tools: hand_off is gone": (["mcp", "tools"], lambda it: it.pop("hand_off")),
    "rationale is gone": (["mcp", "tools", "issue_refund", "arguments"], lambda it: it.remove("rationale")),
    "claim is now required": (["mcp", "tools", "issue_refund", "requires"], lambda it: it.append("claim")),
    "refund-policy is gone": (["mcp", "resources"], lambda it: it.clear()),
}
GROWTH = {
    "a route": (["routes"], lambda it: it.insert(0, "/api/v1/quotes")),
    "a command": (["commands"], lambda it: it.update(evaluate={"requires": ["positional 1"]})),
    "a column": (["models", "agent", "Turn", "columns"], lambda it: it.append("topic")),
    "an optional argument": (["mcp", "tools", "issue_refund", "arguments"], lambda it: it.append("claim")),
    "a flag that is no longer required": (["commands", "chat", "requires"], lambda it: it.remove("--tenant")),
}


@pytest.mark.parametrize("words", BREAKS)
def test_each_finer_loss_is_caught(words):
    [loss] = losses_after(*BREAKS[words])

    assert loss.endswith(words)


@pytest.mark.parametrize("addition", GROWTH)
def test_growth_is_no_loss(addition):
    assert losses_after(*GROWTH[addition]) == []


def test_the_api_description_only_grows(version, db):
    stored = json.loads((version / connection.vendor / "openapi.json").read_text())

    assert list(growth.losses(stored, growth.description())) == []


def test_each_way_to_break_a_client_is_caught_and_growth_is_not():
    old = json.loads((store.STORED / "0.1.0" / "sqlite" / "openapi.json").read_text())

    def after(change):
        new = copy.deepcopy(old)
        change(new["paths"], new["components"]["schemas"])
        return " ".join(growth.losses(old, new))

    def rename_a_schema(paths, schemas):
        for part in (paths, schemas):
            part.update(json.loads(json.dumps(part).replace('/schemas/Refund"', '/schemas/Repayment"')))
        schemas["Repayment"] = schemas.pop("Refund")

    required = {"name": "day", "in": "query", "required": True, "schema": {}}
    breaks = {
        "GET /api/v1/audit is gone": lambda paths, _: paths.pop("/api/v1/audit"),
        "other credentials": lambda paths, _: paths["/api/v1/audit"]["get"].update(security=[]),
        "day is now required": lambda paths, _: paths["/api/v1/audit"]["get"]["parameters"].append(required),
        "amount_paise is gone": lambda _, schemas: schemas["Refund"]["properties"].pop("amount_paise"),
        "id is no longer promised": lambda _, schemas: schemas["Refund"]["required"].remove("id"),
        "another type": lambda _, schemas: schemas["Refund"]["properties"]["amount_paise"].update(type="string"),
        "may be null": lambda _, schemas: schemas["Refund"]["properties"]["id"].update(nullable=True),
        "lost a value": lambda _, schemas: schemas["RefundStatus"]["enum"].pop(),
        "the schema Refund is gone": rename_a_schema,
        "lower maxLength": lambda _, schemas: schemas["OrderInput"]["properties"]["order_id"].update(maxLength=5),
    }
    assert [words for words, change in breaks.items() if words not in after(change)] == []
    assert after(lambda _, schemas: schemas["Refund"]["properties"].update(note={"type": "string"})) == ""
    assert (
        after(lambda paths, _: paths["/api/v1/audit"]["get"]["parameters"].append(required | {"required": False})) == ""
    )
