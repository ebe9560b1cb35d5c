"""The data that each release stored opens under the present code, and what was in flight is finished."""

import base64
import io
import json
import lzma
from collections import Counter
from datetime import datetime, timedelta

import pytest
import time_machine
from celery.app.utils import find_app
from django.conf import global_settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import IntegrityError, connection

from nimbus.policy_editor import replay
from tenants.models import Tenant
from tenants.scope import tenant_scope
from tests import people
from tests.conftest import Clock
from tests.upgrades import dumps, store, story

PAID_BEFORE = {"448100": 6_400_00}


class Upgraded:
    def __init__(self, told, clock):
        self.told, self.clock = told, clock
        self.shop = people.Shop("nimbuspay", told["credentials"]["nimbuspay"])

    def chat(self, name):
        return story.reopen(self.shop, name, self.told["chats"][name])

    def paid(self):
        """The gateway's own book, in which no order may be paid twice."""
        payouts = self.shop.payouts()
        by_order = {payout["order_id"]: payout["amount_paise"] for payout in payouts}
        assert len(by_order) == len(payouts), payouts
        return by_order

    def deliver(self, queue):
        """Does what a worker would with each message that the release left in this queue."""
        app = find_app("nimbus")
        app.loader.import_default_modules()
        for message in map(json.loads, self.told["messages"][queue]):
            args, kwargs, _ = json.loads(base64.b64decode(message["body"]))
            app.tasks[message["headers"]["task"]].apply(args, kwargs, throw=True)


@pytest.fixture
def upgraded(version, db, settings):
    """The stored database takes the place of the tests' own, and is migrated five minutes after it was stored."""
    settings.SECRET_KEY, settings.NIMBUS_VAULT_KEYS = store.SECRET_KEY, [store.VAULT_KEY]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    folder = version / connection.vendor
    told = json.loads((folder / "story.json").read_text(encoding="utf-8"))
    dump = lzma.decompress((folder / dumps.FILE_NAMES[connection.vendor]).read_bytes())
    try:
        with (
            dumps.in_place_of_the_test_database(dump),
            time_machine.travel(datetime.fromisoformat(told["stored_at"]) + timedelta(minutes=5)) as traveller,
        ):
            command("migrate", "--skip-checks")
            yield Upgraded(told, Clock(traveller))
    finally:
        ContentType.objects.clear_cache()  # their ids differ between the two databases


def command(*arguments):
    call_command(*arguments, stdout=io.StringIO())


def cut_to(shape, value):
    """`value`, without whatever fields or later entries it has gained."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape if key in value}
    if isinstance(shape, list) and isinstance(value, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=False)]
    return value


def verify_the_audit_chains(upgraded, folder):
    """They are whole, and go on from the export that the release signed."""
    export = folder / "export.jsonl"
    export.write_text(upgraded.told["audit_export"], encoding="utf-8")
    command("verify_audit")
    command("verify_audit", "--file", export, "--public-key", upgraded.told["seen"]["audit_signer"], "--compare")


def test_everything_is_as_it_was(upgraded, tmp_path):
    shop, told = upgraded.shop, upgraded.told
    seen = story.look(shop, people.Shop("initech", told["credentials"]["initech"]), told["chats"])

    assert cut_to(told["seen"], seen) == told["seen"]
    assert upgraded.paid() == PAID_BEFORE
    assert people.Browser().login(**shop.credentials["staff"]["finance_lead"])
    command("rotate_vault_keys")  # which fails if any secret can't be read

    shop.post_order("1003", 700_00, email=story.ERASED)
    owner = shop.staff("owner")
    assert story.find_customer(owner, "meera@example.com").status_code == 302
    assert story.find_customer(owner, story.ERASED).status_code == 400

    verify_the_audit_chains(upgraded, tmp_path)
    with pytest.raises(IntegrityError), connection.cursor() as cursor:
        cursor.execute("DELETE FROM tenants_auditevent")


def test_the_what_if_reproduces_every_stored_decision(upgraded):
    routes = Counter()
    for tenant in Tenant.objects.all():
        with tenant_scope(tenant):
            for case in replay.cases():
                outcome = replay.Replay(case).under(case.policy)
                denial = outcome.quote.verdict.denial or ""
                assert (outcome.route, outcome.amount_paise, denial) == (case.route, case.amount_paise, case.denial)
                routes[case.route] += 1

    assert routes.keys() == {"automatic", "reviewed", "declined"}


def test_what_waited_for_a_person_is_finished(upgraded, tmp_path):
    lead = upgraded.shop.staff("finance_lead")
    packet = lead.pending()
    assert "4,27,000" in lead.http.get(f"{story.CONSOLE}/approvals/{packet['id']}/").text
    assert [lead.approve(packet).status_code for _ in range(2)] == [200, 409]
    assert "We have refunded ₹4,27,000" in upgraded.chat("suresh").last_reply
    assert "We have refunded ₹900" in upgraded.chat("meera").say("Yes please")

    # Neither answer is enough alone: the rest, and the order of Tara's list, come from before the upgrade.
    for name, answer, order_id, amount_paise in [
        ("tara", "The second one", "1005", 300_00),
        ("vikram", "It came very late", "1006", 250_00),
    ]:
        chat = upgraded.chat(name)
        [question] = chat.replies
        reply = chat.say(answer)
        assert chat.replies == [question, reply]
        assert (chat.proposal["order_id"], chat.proposal["amount_paise"]) == (order_id, amount_paise)
        people.expect(chat.tap(), 200)
        assert [(each["reason"], each["status"]) for each in upgraded.shop.refunds(order_id)] == [
            ("delay", "processed")
        ]

    assert upgraded.paid() == PAID_BEFORE | {"882741": 4_27_000_00, "1001": 900_00, "1005": 300_00, "1006": 250_00}
    verify_the_audit_chains(upgraded, tmp_path)


def test_messages_left_in_the_broker_take_effect_once(upgraded, mailoutbox, tmp_path):
    dev, asha = upgraded.chat("dev"), upgraded.chat("asha")

    def effects():
        return {
            "replies to Dev": len(dev.replies),
            "paid": upgraded.paid(),
            "emails": sorted(address for mail in mailoutbox for address in mail.to),
        }

    assert upgraded.told["messages"].keys() == {"turns", "payments", "notices"}
    expected = {"replies to Dev": 0, "paid": PAID_BEFORE, "emails": []}
    assert (effects(), dev.read()["busy"], upgraded.shop.statuses("1008")) == (expected, True, ["queued"])

    # Each queue's effect comes with its own messages, so no sweep can have brought it about.
    reviewer = upgraded.shop.credentials["staff"]["finance_lead"]["email"]
    for queue, effect in {
        "turns": {"replies to Dev": 1},
        "payments": {"paid": PAID_BEFORE | {"1008": 1_100_00}, "emails": ["asha@example.com"]},
        "notices": {"emails": ["asha@example.com", reviewer, "priya@example.com"]},
    }.items():
        expected |= effect
        for _ in range(2):
            upgraded.deliver(queue)
            assert effects() == expected
    upgraded.clock.wait(minutes=3)  # past every lease, so the sweep would repeat whatever was left half done
    assert [effects()[name] for name in ("replies to Dev", "paid")] == [1, expected["paid"]]

    assert "We have refunded ₹1,100" in asha.last_reply
    assert (dev.read()["busy"], dev.proposal["order_id"]) == (False, "1007")
    assert "We have refunded ₹650" in dev.say("Yes please")
    verify_the_audit_chains(upgraded, tmp_path)
