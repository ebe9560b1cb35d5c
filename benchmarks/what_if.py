"""Times the what-if as the publish page asks for it, over made-up cases in a fresh SQLite database.

python benchmarks/what_if.py [CASES]

Each order has three items in two parcels. The cases are written in bulk, not through the gate, but each is routed by
the gate's own functions. One rule has changed since they were decided. The draft changes the window, the threshold
and three rules, so that no verdict can be used again for it.
"""

import argparse
import os
import random
import resource
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import django

LIMIT_S = 30
BATCH = 2_000

WEEK_FROM_DELIVERY = {"window_days": 7, "from": "delivery"}
RULES = {
    "late": {"pays": "order", "clause": "4.2.2"},
    "not_received": {"pays": "order", "trust_up_to_inr": 500},
    "cancel": {"pays": "order"},
    "unwanted": {**WEEK_FROM_DELIVERY, "needs": ["return"], "except_tags": ["innerwear"]},
    "damaged": {**WEEK_FROM_DELIVERY, "trust_up_to_inr": 1000},
    "wrong_item": {**WEEK_FROM_DELIVERY, "trust_up_to_inr": 1000},
}
RULES_IN_FORCE = RULES | {"damaged": RULES["damaged"] | {"trust_up_to_inr": 500}}
DRAFT_RULES = RULES | {
    "late": {"pays": "shipping", "clause": "4.2.2"},
    "unwanted": RULES["unwanted"] | {"fee_inr": 50},
    "damaged": RULES["damaged"] | {"window_days": 10, "trust_up_to_inr": 2000},
}
# How often each claim is made, and where its parcels may be.
STORIES = {
    "late": (30, ["delivered"]),
    "not_received": (10, ["lost", "lost", "delivered"]),
    "cancel": (5, [None, None, "in_transit"]),
    "unwanted": (25, ["delivered"]),
    "damaged": (20, ["delivered"]),
    "wrong_item": (5, ["delivered"]),
    "charged_twice": (5, ["delivered"]),
}


def goods(placed_at: datetime, at: datetime, statuses: list[str | None], dice: random.Random) -> dict[str, Any]:
    """An order's three items, in two parcels."""
    items = [
        {"id": name, "name": name, "sku": name.upper(), "quantity": quantity, "tags": [tag]}
        | {"paid_paise": min(int(dice.lognormvariate(11.3, 1.2)) + 300, 10_00_000_00)}
        for name, quantity, tag in [("kurta", 1, "cotton"), ("scarf", 2, "silk"), ("vest", 3, "innerwear")]
    ]
    shipments = [
        {"id": f"s{place}", "status": status, "item_ids": item_ids, "shipped_at": placed_at.isoformat()}
        | {"delivered_at": (placed_at + (at - placed_at) * dice.uniform(0.3, 1)).isoformat()}
        for place, item_ids in enumerate([["kurta", "scarf"], ["vest"]])
        if (status := dice.choice(statuses))
    ]
    total_paise, promised_by = sum(item["paid_paise"] for item in items) + 79_00, placed_at.date() + timedelta(days=4)
    return {
        "items": items,
        "shipments": shipments,
        "shipping_paise": 79_00,
        "promised_by": promised_by,
        "total_paise": total_paise,
    }


def write_cases(numbers: range, dice: random.Random) -> None:
    """Each has an order of its own. Two share a customer."""
    from django.utils import timezone

    from approvals import quotes
    from approvals.models import ApprovalPacket
    from refunds import eligibility, gateways
    from refunds.claims.kinds import Claim
    from refunds.ledger import parts
    from refunds.models import Assessment, Customer, Order, Reason, Refund, Status
    from refunds.policy import versions as policy_versions

    policy, account, now = policy_versions.current("IN", "standard"), gateways.current_account(), timezone.now()
    customers = Customer.objects.bulk_create(Customer(email=f"c{n}@example.com") for n in numbers[::2])
    orders, refunds, assessments, packets = [], [], [], []
    for place, n in enumerate(numbers):
        at, customer = now - timedelta(days=dice.uniform(0, 89)), customers[place // 2]
        placed_at = at - timedelta(days=dice.randrange(8, 24))
        [name] = dice.choices(list(STORIES), [weight for weight, _ in STORIES.values()])
        order = Order(number=f"B{n}", customer=customer, placed_at=placed_at, status="paid")
        vars(order).update(goods(placed_at, at, STORIES[name][1], dice))
        claim = Claim(name, {"kurta": 1} if name in ("damaged", "wrong_item") else {})
        reason, paise = claim.kind.reason, order.total_paise
        facts = eligibility.Facts(
            reason=reason,
            claim=name,
            amount_paise=None,
            placed_on=placed_at.date(),
            requested_on=at.date(),
            balance_paise=paise,
            evidence_paise=paise if reason == Reason.DUPLICATE else 0,
            **parts.facts_of(order, claim, paid_paise=paise, refunded=[]),
        )
        quote = quotes.of(policy, facts)
        refund = Refund(order=order, customer=customer, policy=policy, reason=reason, claim=name, created_at=at)
        refund.status, refund.amount_paise = Status.DENIED, quote.amount_paise or paise
        refund.proposed_paise = refund.amount_paise
        orders.append(order)
        refunds.append(refund)
        stored = {"refund": refund, "created_at": at, "clause": quote.verdict.clause}
        stored["facts"] = quote.facts.model_dump(mode="json")
        assessments.append(Assessment(stage=Assessment.Stage.PROPOSAL, denial=quote.verdict.denial or "", **stored))
        if quote.verdict.is_eligible:
            refund.status, refund.released_by, refund.confirmed_at, refund.sent_at = Status.PROCESSED, "system", at, at
            refund.gateway_account, refund.idempotency_key = account, f"refund_b{n}_{reason}"
            assessments.append(Assessment(stage=Assessment.Stage.CONFIRMATION, **stored))
            assessments.append(Assessment(stage=Assessment.Stage.SENDING, **stored))
            if quote.fired:
                packets.append(ApprovalPacket(refund=refund, deadline=at))
    for model, rows in [(Order, orders), (Refund, refunds), (Assessment, assessments), (ApprovalPacket, packets)]:
        model.objects.bulk_create(rows)


def measure(cases: int) -> float:
    from django.core.management import call_command
    from django.db import transaction
    from django.test import Client

    from nimbus.demo import install
    from nimbus.policy_editor import drafts
    from refunds.policy import versions as policy_versions
    from tenants.access import staff
    from tenants.models import User
    from tenants.scope import tenant_scope

    call_command("migrate", verbosity=0)
    install.load()
    owner = staff.find(User.objects.get(email=install.login_email("nimbuspay", "owner")), "nimbuspay")
    with tenant_scope(owner.tenant), transaction.atomic():
        dice = random.Random(1)
        policy_versions.publish(region="IN", actor="system", rules=RULES, courtesy_cap_paise=5_000_00)
        for first in range(0, cases, BATCH):
            print(f"\rWriting cases: {first:,} of {cases:,}", end="", file=sys.stderr, flush=True)
            write_cases(range(first, min(first + BATCH, cases)), dice)
        policy_versions.publish(region="IN", actor="system", rules=RULES_IN_FORCE)
        draft = drafts.start(owner, region="IN", tier="standard")
        wanted = draft.figures | {"window_days": 30, "review_above_paise": 1_00_000_00, "rules": DRAFT_RULES}
        drafts.edit(draft, owner, revision=1, markdown=draft.markdown, document_region="IN", **wanted)

    browser = Client(headers={"HX-Request": "true", "Host": "127.0.0.1"})
    browser.force_login(owner.user)
    wall, cpu = time.perf_counter(), time.process_time()
    page = browser.get(f"/console/nimbuspay/policy/drafts/{draft.pk}/").content.decode()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    if f"the draft covers {cases:,}." not in page:
        sys.exit(f"\nThe page does not cover {cases:,} cases: {page[:500]}")
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(file=sys.stderr)
    print("| Cases | Wall | CPU | Peak memory | Cores | Load average |\n| --- | --- | --- | --- | --- | --- |")
    print(
        f"| {cases:,} | {wall:.1f} s | {cpu:.1f} s | {peak_mb:.0f} MB | {os.cpu_count()} | {os.getloadavg()[0]:.1f} |"
    )
    return wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=int, nargs="?", default=100_000)
    cases = parser.parse_args().cases
    if cases < 1:
        parser.error("CASES must be at least 1.")
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    with tempfile.TemporaryDirectory() as folder:
        for service in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):  # never write made-up cases to a real install
            os.environ.pop(service, None)
        os.environ.update(NIMBUS_DATA_DIR=folder, NIMBUS_EMBEDDINGS="off", DJANGO_SETTINGS_MODULE="nimbus.settings")
        django.setup()
        if measure(cases) > LIMIT_S:
            sys.exit(f"That is over the limit of {LIMIT_S} s.")


if __name__ == "__main__":
    main()
