"""Looks at each thing that Nimbus depends on, and says how to mend it. It pays nothing and sends no message."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.core import checks, mail
from django.db import DatabaseError, connection
from redis import RedisError

from agent import planners
from nimbus import environment
from nimbus.demo import retirement
from nimbus.operations import backlogs, heartbeats, holds, proxies
from refunds import gateways
from refunds.gateways.base import KeysRefused, OutcomeUnknown
from refunds.models import GatewayAccount
from tenants import database, vault
from tenants.models import Tenant
from tenants.scope import tenant_scope
from tenants.vault import rotation

BEHIND_AFTER_S = 60
MODEL_TIMEOUT_S = 10
PROCFILE_ENTRIES = {"notices": "payments"}  # the others are named after their queues


@dataclass(frozen=True)
class Finding:
    name: str
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str
    remedy: str = ""


def examine() -> Iterator[Finding]:
    database, broker = _database(), _broker()
    yield from (database, broker, _settings(), _mail())
    has_database, has_broker = database.status == "ok", broker.status == "ok"
    rest: list[tuple[str, Callable[[], Iterator[Finding]], bool]] = [
        ("workers", _workers, has_database and has_broker),
        ("beat", _beat, has_broker),
        ("proxy", _proxy, has_broker),
        ("vault", _vault, has_database),
        ("model", _model, has_database),
        ("gateways", _gateways, has_database),
        ("payouts", _payouts, has_database),
        ("demo", _demo, has_database),
    ]
    for name, check, is_possible in rest:
        yield from check() if is_possible else [Finding(name, "skipped", "Mend the database or the broker first.")]


def _database() -> Finding:
    try:
        if database.needs_migrating():
            return Finding("database", "failed", "It lacks this version's migrations.", "Run `nimbus migrate`.")
    except DatabaseError as error:
        return Finding("database", "failed", _one_line(error), "Start the database, or correct DATABASE_URL.")
    return Finding("database", "ok", f"{connection.display_name} {connection.get_database_version()[0]}, migrated.")


def _broker() -> Finding:
    if not settings.REDIS_URL:
        return Finding("broker", "ok", "In the memory of `nimbus serve`, since REDIS_URL is not set.")
    try:
        heartbeats.try_the_broker()
    except (RedisError, ValueError) as error:
        return Finding("broker", "failed", _one_line(error), "Start Redis, or correct REDIS_URL.")
    return Finding("broker", "ok", "Redis takes writes.")


def _settings() -> Finding:
    if not settings.NIMBUS_IS_PUBLIC:
        return Finding("settings", "ok", "NIMBUS_BASE_URL is this machine's own address, so this is not production.")
    if problems := checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True):
        names = ", ".join(sorted(str(problem.id) for problem in problems))
        return Finding("settings", "warning", f"Unfit for production: {names}.", "Run `nimbus check --deploy`.")
    return Finding("settings", "ok", "Fit for production.")


def _mail() -> Finding:
    if not settings.NIMBUS_SENDS_MAIL:
        return Finding("mail", "warning", "Email is stored and never sent.", "Set EMAIL_URL.")
    try:
        with mail.get_connection():
            return Finding("mail", "ok", f"{settings.EMAIL_HOST} lets Nimbus in.")
    except (OSError, ValueError) as error:
        return Finding("mail", "failed", _one_line(error), "Start the mail server, or correct EMAIL_URL.")


def _workers() -> Iterator[Finding]:
    for queue, backlog in backlogs.by_queue().items():
        name, entry = f"workers:{queue}", PROCFILE_ENTRIES.get(queue, queue)
        due = f"{backlog.rows:,} due" + (f", the oldest for {backlog.oldest_s:,.0f} s." if backlog.rows else ".")
        if (age_s := heartbeats.seconds_since(queue)) is None:
            yield Finding(name, "failed", f"None seen in {heartbeats.LASTS_S} s; {due}", _start(entry))
        elif backlog.oldest_s > BEHIND_AFTER_S:
            remedy = "See that beat runs and what the worker logs, then add workers."
            yield Finding(name, "warning", f"Alive but behind: {due}", remedy)
        else:
            yield Finding(name, "ok", f"Seen {age_s:.0f} s ago; {due}")


def _beat() -> Iterator[Finding]:
    if (age_s := heartbeats.seconds_since(heartbeats.BEAT)) is None:
        yield Finding("beat", "failed", f"Not seen in {heartbeats.LASTS_S} s, so nothing is retried.", _start("beat"))
    else:
        yield Finding("beat", "ok", f"Seen {age_s:.0f} s ago.")


def _proxy() -> Iterator[Finding]:
    if not settings.NIMBUS_IS_PUBLIC:
        return
    believed = environment.text("FORWARDED_ALLOW_IPS")
    remedy = "Put the proxy's address, as the web sees it, in FORWARDED_ALLOW_IPS, and have it send X-Forwarded-For."
    if address := proxies.lately_ignored():
        detail = f"In the last {proxies.REMEMBERED_S // 60} minutes, visitors through {address} shared its rate limits."
        yield Finding("proxy", "warning", detail, remedy)
    elif not believed:
        detail = (
            "FORWARDED_ALLOW_IPS is not set: behind a proxy that is not on loopback, visitors share one rate limit."
        )
        yield Finding("proxy", "warning", detail, remedy)
    elif believed == "*":
        yield Finding("proxy", "warning", "FORWARDED_ALLOW_IPS is *, so a visitor may claim any address.", remedy)
    else:
        yield Finding("proxy", "ok", f"X-Forwarded-For is believed from {believed}.")


def _start(entry: str) -> str:
    return f"Start the Procfile's `{entry}`." if settings.REDIS_URL else "Run `nimbus serve` on this data folder."


def _vault() -> Iterator[Finding]:
    counts = rotation.survey()
    if counts.unreadable:
        remedy = "Put the key that they were encrypted under back in NIMBUS_VAULT_KEYS."
        yield Finding("vault", "failed", f"No key opens {counts.unreadable:,} of its secrets.", remedy)
    elif counts.old:
        yield Finding("vault", "warning", f"Under an old key: {counts.old:,}.", "Run `nimbus rotate_vault_keys`.")
    else:
        yield Finding("vault", "ok", f"The first key opens all {counts.current:,} secrets.")


def _model() -> Iterator[Finding]:
    keys: dict[str, str] = {settings.NIMBUS_ANTHROPIC_API_KEY: "model"}
    for tenant in Tenant.objects.all():
        with tenant_scope(tenant):
            try:
                keys.setdefault(planners.api_key() or "", f"model:{tenant.slug}")
            except vault.VaultError as error:
                yield Finding(f"model:{tenant.slug}", "failed", str(error), "Mend the vault.")
    if not settings.NIMBUS_ANTHROPIC_API_KEY:
        yield Finding("model", "ok", "NIMBUS_ANTHROPIC_API_KEY is not set, so the built-in planner answers by default.")
    yield from (_try_key(name, key) for key, name in keys.items() if key)


def _try_key(name: str, key: str) -> Finding:
    """Listing the models is free. The SDK's messages are not shown, since they may quote the key."""
    import anthropic  # over a second, which only those who use it pay

    from agent.planners import messages_api

    mend_address = "Check NIMBUS_ANTHROPIC_BASE_URL and Anthropic's status. The built-in planner answers meanwhile."
    try:
        client = messages_api.client(key, settings.NIMBUS_ANTHROPIC_BASE_URL)
        client.models.with_raw_response.list(limit=1, timeout=MODEL_TIMEOUT_S)
    except (anthropic.AuthenticationError, anthropic.PermissionDeniedError):
        where = "NIMBUS_ANTHROPIC_API_KEY" if name == "model" else "the key in the tenant's settings"
        return Finding(name, "failed", "Anthropic refused the key.", f"Replace {where}.")
    except anthropic.APIStatusError as error:
        if error.status_code in (404, 405, 501):
            return Finding(name, "warning", "The address lists no models, so the key is untested.", mend_address)
        return Finding(name, "failed", f"Anthropic answered {error.status_code}.", mend_address)
    except (anthropic.APIError, ValueError):
        return Finding(name, "failed", "Anthropic did not answer.", mend_address)
    return Finding(name, "ok", "Anthropic takes the key.")


def _gateways() -> Iterator[Finding]:
    for tenant in Tenant.objects.all():
        with tenant_scope(tenant):
            finding = _try_gateway(tenant.slug, GatewayAccount.objects.filter(is_current=True).first())
        yield finding


def _try_gateway(slug: str, account: GatewayAccount | None) -> Finding:
    name = f"gateway:{slug}"
    if account is None or account.is_sandbox:
        return Finding(name, "ok", "The sandbox, which moves no money.")
    try:
        with gateways.calling(account):
            gateways.connect_real(account).test_connection()
    except KeysRefused as error:
        remedy = f"Run `nimbus set_gateway --tenant {slug} {account.kind}`."
        if account.kind == GatewayAccount.Kind.SHOPIFY:
            remedy = "Have its owner connect the store again, in the console's settings."
        return Finding(name, "failed", str(error), remedy)
    except OutcomeUnknown as error:
        remedy = f"Check NIMBUS_{account.kind.upper()}_BASE_URL and {account}'s status. Refunds wait meanwhile."
        return Finding(name, "failed", str(error), remedy)
    return Finding(name, "ok", f"{account} takes the keys.")


def _payouts() -> Iterator[Finding]:
    if switch := holds.current():
        remedy = "Run `nimbus reconcile`, then `nimbus resume_payouts`."
        yield Finding("payouts", "warning", f"Held since {switch.set_at:%d %b %H:%M} UTC.", remedy)


def _demo() -> Iterator[Finding]:
    if retirement.is_exposed():
        yield Finding("demo", "failed", retirement.PROBLEM, retirement.REMEDY)


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
