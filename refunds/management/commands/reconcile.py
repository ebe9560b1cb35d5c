from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError

from refunds.finance import reconciliation
from refunds.models import Difference, Reconciliation
from refunds.periods import Period
from tenants import audit, rupees
from tenants.management import base
from tenants.models import Tenant
from tenants.scope import tenant_scope


class Command(base.Command):
    help = "Compare the ledger with the gateway's own list of refunds. Fails only if a gateway can't be read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", help="only this tenant")
        parser.add_argument("--from", dest="first", metavar="DAY", help="as 2026-04-01; by default, 30 days' worth")
        parser.add_argument("--to", dest="last", metavar="DAY", help="the last day; by default, today")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, tenant: str | None, first: str | None, last: str | None, as_json: bool, **_: Any) -> None:
        self.require_database()
        runs = []
        for owner in [self.tenant(tenant)] if tenant else Tenant.objects.all():
            with tenant_scope(owner):
                period = Period.of(_day(first), _day(last))
                run = reconciliation.run_now(period, actor=audit.SYSTEM, progress=lambda s: self.stderr.write(s, str))
                runs.append(_document(owner, run))
            if not as_json:
                self._print(runs[-1])
        if as_json:
            self.print_json({"runs": runs})
        if problems := [f"{run['tenant']}: {run['problem']}" for run in runs if run["problem"]]:
            raise CommandError(" ".join(problems))

    def _print(self, run: dict[str, Any]) -> None:
        self.stdout.write(f"{run['tenant']}, {run['from']} to {run['to']}{' (incomplete)' if run['problem'] else ''}")
        self.stdout.write(f"  Matched: {run['matched']:,} ({rupees.display(run['matched_paise'])})")
        for kind in Difference.Kind:
            self.stdout.write(f"  {kind.label}: {len(run[kind]):,}")
            for line in run[kind]:
                sides = [("here", line["here_paise"]), ("at the gateway", line["gateway_paise"])]
                amounts = ", ".join(f"{rupees.display(paise)} {side}" for side, paise in sides if paise is not None)
                if kind == Difference.Kind.AMOUNT_DIFFERS and line["gateway_paise"] is None:
                    amounts += ", another currency at the gateway"
                subject = f"order {line['order_id']}" if line["order_id"] else f"payment {line['payment_id']}"
                self.stdout.write(f"    {subject}: {amounts} ({line['gateway_refund_id'] or line['refund_id']})")


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise CommandError(f"“{text}” is not a day: write it as 2026-04-01.") from None


def _document(tenant: Tenant, run: Reconciliation) -> dict[str, Any]:
    lines: dict[str, list[dict[str, Any]]] = {kind: [] for kind in Difference.Kind.values}
    for difference in run.differences.all():
        lines[difference.kind].append(
            {
                "order_id": difference.order_number or None,
                "refund_id": difference.refund_id,
                "payment_id": difference.payment_reference,
                "gateway_refund_id": difference.gateway_refund_id or None,
                "here_paise": difference.here_paise,
                "gateway_paise": difference.gateway_paise,
            }
        )
    return {
        "tenant": tenant.slug,
        "from": run.first_day,
        "to": run.last_day,
        "matched": run.matched,
        "matched_paise": run.matched_paise,
        **lines,
        "problem": run.problem or None,
    }
