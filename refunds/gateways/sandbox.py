"""A gateway that moves no money and keeps its own book.

It honours keys as a real one does, but it does not cap refunds at what was captured: its book shows
whatever Nimbus asked for, so it would show a mistake instead of hiding it.
"""

from datetime import datetime

from refunds.gateways.base import Instruction, OutcomeUnknown, Report
from refunds.models import GatewayAccount, Leg, SandboxPayout
from tenants import vault
from tenants.database import insert_if_new


class Sandbox:
    def __init__(self, account: GatewayAccount) -> None:
        if vault.get(account.tenant_id, scope=account.vault_scope) is None:
            raise OutcomeUnknown("The vault holds no credential for this sandbox account.")

    def send(self, instruction: Instruction) -> Report:
        body = {
            "reference": instruction.reference,
            "payment_reference": instruction.payment_reference,
            "order_number": instruction.order_number,
            "amount_paise": instruction.amount_paise,
        }
        if not insert_if_new(payout := SandboxPayout(key=instruction.key, status=Leg.Status.PROCESSED, **body)):
            payout = SandboxPayout.objects.get(key=instruction.key)
        if any(getattr(payout, name) != value for name, value in body.items()):
            raise OutcomeUnknown("This key was first used for a different refund.")
        return _report(payout)

    def find(self, instruction: Instruction) -> Report | None:
        payout = SandboxPayout.objects.filter(reference=instruction.reference).first()
        return _report(payout) if payout else None

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        return [_report(payout) for payout in SandboxPayout.objects.filter(created_at__gte=start, created_at__lt=end)]


def _report(payout: SandboxPayout) -> Report:
    return Report(
        Leg.Status(payout.status),
        payout.pk,
        reference=payout.reference,
        payment_references=(payout.payment_reference,),
        amount_paise=payout.amount_paise,
    )
