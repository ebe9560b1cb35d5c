"""Times the what-if as the publish page asks for it, over made-up cases in a fresh SQLite database.

python benchmarks/what_if.py [CASES]

The cases are written in bulk, not through the gate, but each is routed by the gate's own functions.
"""

import argparse
import os
import random
import resource
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

import django

LIMIT_S = 30
BATCH = 2_000


def write_cases(numbers: range, dice: random.Random) -> None:
    """Each has an order of its own. Two share a customer."""
    from django.utils import timezone

    from approvals import triggers
    from approvals.models import ApprovalPacket
    from refunds import eligibility, gateways
    from refunds.models import Assessment, Customer, Order, Reason, Refund, Status
    from refunds.policy import versions as policy_versions

    policy, account, now = policy_versions.current("IN", "standard"), gateways.current_account(), timezone.now()
    customers = Customer.objects.bulk_create(Customer(email=f"c{n}@example.com") for n in numbers[::2])
    orders, refunds, assessments, packets = [], [], [], []
    for place, n in enumerate(numbers):
        at, paise = now - timedelta(days=dice.uniform(0, 89)), int(dice.lognormvariate(13.3, 1.4)) + 100
        paise, placed_at = min(paise, Refund.LARGEST_PAISE), at - timedelta(days=dice.randrange(26))
        [reason] = dice.choices(list(Reason), [80, 10, 10])
        facts = eligibility.Facts(
            reason=reason,
            amount_paise=paise,
            placed_on=placed_at.date(),
            requested_on=at.date(),
            balance_paise=paise,
            evidence_paise=paise if reason == Reason.DUPLICATE else 0,
        )
        denial, customer = eligibility.decide(policy, facts).denial, customers[place // 2]
        order = Order(number=f"B{n}", customer=customer, placed_at=placed_at, status="delivered", total_paise=paise)
        refund = Refund(order=order, customer=customer, policy=policy, reason=reason, status=Status.DENIED)
        refund.amount_paise = refund.proposed_paise = paise
        orders.append(order)
        refunds.append(refund)
        stored = {"refund": refund, "facts": facts.model_dump(mode="json"), "created_at": at}
        assessments.append(Assessment(stage=Assessment.Stage.PROPOSAL, denial=denial or "", **stored))
        if not denial:
            refund.status, refund.released_by, refund.confirmed_at = Status.PROCESSED, "system", at
            refund.gateway_account, refund.idempotency_key = account, f"refund_b{n}_{reason}"
            assessments.append(Assessment(stage=Assessment.Stage.CONFIRMATION, **stored))
            assessments.append(Assessment(stage=Assessment.Stage.SENDING, **stored))
            if triggers.fired(policy, facts):
                packets.append(ApprovalPacket(refund=refund, deadline=at))
    for model, rows in [(Order, orders), (Refund, refunds), (Assessment, assessments), (ApprovalPacket, packets)]:
        model.objects.bulk_create(rows)


def measure(cases: int) -> float:
    from django.core.management import call_command
    from django.db import transaction
    from django.test import Client

    from nimbus.demo import install
    from nimbus.policy_editor import drafts
    from tenants.access import staff
    from tenants.models import User
    from tenants.scope import tenant_scope

    call_command("migrate", verbosity=0)
    install.load()
    owner = staff.find(User.objects.get(email=install.login_email("nimbuspay", "owner")), "nimbuspay")
    with tenant_scope(owner.tenant), transaction.atomic():
        dice = random.Random(1)
        for first in range(0, cases, BATCH):
            print(f"\rWriting cases: {first:,} of {cases:,}", end="", file=sys.stderr, flush=True)
            write_cases(range(first, min(first + BATCH, cases)), dice)
        draft = drafts.start(owner, region="IN", tier="standard")
        wanted = draft.figures | {"window_days": 30, "review_above_paise": 1_00_000_00}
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
