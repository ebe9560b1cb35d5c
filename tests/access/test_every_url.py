"""Walks every URL as every role, signed out and as another tenant, and compares what happens with the table."""

import pkgutil
import re
from dataclasses import dataclass
from importlib import import_module

import pytest
from django.urls import get_resolver, reverse

from tenants.models import User
from tests import access, people
from tests.access import table
from tests.conftest import PRIYA_ASKS

RULES = [
    rule
    for module in pkgutil.iter_modules(access.__path__, "tests.access.")
    if module.name != __name__
    for rule in getattr(import_module(module.name), "RULES", [])
]

LET_IN, SIGN_IN, FORBIDDEN, NOT_FOUND = "let in", "asked to sign in", "forbidden", "not found"


@dataclass
class World:
    """NimbusPay after Priya has been paid, with Suresh waiting. A rule's `args` may add rows of its own."""

    shop: people.Shop
    priya: people.Chat
    suresh: people.Chat
    packet_id: str
    refund_id: str  # Suresh's


@pytest.fixture
def world(shop, priya, waiting_suresh, lead):
    priya.refund(PRIYA_ASKS)
    packet = lead.pending()
    return World(shop, priya, waiting_suresh, packet["id"], packet["refund_id"])


def every_url(patterns=None, route="", namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from every_url(pattern.url_patterns, f"{route}{pattern.pattern}", inner)
        else:
            yield f"{route}{pattern.pattern}", pattern.name and f"{namespace}{pattern.name}"


def covers(rule, route, name):
    return route.startswith(rule.url) if isinstance(rule, table.Operator) else rule.url in (route, name)


def address(rule, args, slug):
    route, name = next(url for url in every_url() if covers(rule, *url))
    args = {"slug": slug, **args} if "<slug:slug>" in route else args
    if rule.url == name:
        return reverse(name, kwargs=args)
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda match: str(args[match[1]]), rule.url)


def outcome(browser, rule, url):
    is_api = url.startswith("/api/") and rule.method == "post"
    response = browser.post_json(url) if is_api else getattr(browser, rule.method)(url)
    if response.status_code == 401 or "/login/" in response.get("Location", ""):
        return SIGN_IN
    if response.status_code == 405 or response.status_code >= 500:
        return response.status_code
    return {403: FORBIDDEN, 404: NOT_FOUND}.get(response.status_code, LET_IN)


def test_the_table_and_the_urls_agree():
    urls = list(every_url())

    assert [url for url in urls if not any(covers(rule, *url) for rule in RULES)] == [], "Add these to tests/access/."
    assert [rule.url for rule in RULES if not any(covers(rule, *url) for url in urls)] == []


@pytest.mark.slow
def test_everyone_can_open_what_the_table_says_and_nothing_else(world, acme, db):
    ours = {role: world.shop.staff(role).http for role in table.EVERY_ROLE}
    theirs = {role: acme.staff(role).http for role in table.EVERY_ROLE}
    stranger, operator = people.Browser(), people.Browser()
    operator.force_login(User.objects.get(email=db["admin"]["email"]))
    their_customer = acme.chat("priya@example.com").http

    def visits(rule, args):
        """Who calls, under which slug, and what may come of it."""
        if isinstance(rule, table.Public):
            yield "signed out", stranger, "nimbuspay", {LET_IN, SIGN_IN, FORBIDDEN, NOT_FOUND}
            return
        yield "signed out", stranger, "nimbuspay", {SIGN_IN}
        if isinstance(rule, table.Page | table.StaffApi):
            yield "the operator", operator, "nimbuspay", {NOT_FOUND}
            yield "an API key", world.shop.http, "nimbuspay", {SIGN_IN}
            for role in sorted(table.EVERY_ROLE):
                yield role, ours[role], "nimbuspay", {LET_IN if role in rule.roles else FORBIDDEN}
                yield f"Acme's {role}", theirs[role], "nimbuspay", {NOT_FOUND}
            if args:
                yield "Acme, with our id", theirs[min(rule.roles)], "acme", {NOT_FOUND}
        elif isinstance(rule, table.SignedIn):
            yield "support", ours["support"], "nimbuspay", {LET_IN, NOT_FOUND}
        else:
            yield from ((role, ours[role], "nimbuspay", {SIGN_IN, FORBIDDEN}) for role in sorted(ours))
            holder, rival = {
                table.Operator: (operator, None),
                table.MerchantApi: (world.shop.http, acme.http),
                table.CustomerApi: (world.suresh.http, their_customer),
            }[type(rule)]
            yield "its own caller", holder, "nimbuspay", {LET_IN}
            if args:
                yield "Acme, with our id", rival, "nimbuspay", {NOT_FOUND}

    surprises = []
    for rule in RULES:
        args = rule.args(world) if rule.args else {}
        for who, browser, slug, expected in visits(rule, args):
            if (got := outcome(browser, rule, address(rule, args, slug))) not in expected:
                surprises.append(f"{rule.method.upper()} {rule.url} as {who}: {got}, not {' or '.join(expected)}")
    assert surprises == []
