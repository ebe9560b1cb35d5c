"""What a judgement needs besides the order's balance: other refunds, and what holds for the whole tenant."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db import connection

from refunds.ledger import erased_customers
from refunds.models import GatewayAccount, Order, Refund
from tenants.models import Switch
from tenants.scope import current_tenant

_SWITCHES = "SELECT 1 FROM tenants_switch WHERE (tenant_id = tenant.id OR tenant_id IS NULL)"
# By hand, since each refund runs it four times, and Django takes several times longer to build it than to get its rows.
# A row for each other refund, or else one with none.
_QUERY = f"""
    SELECT
        other.id, other.order_id, other.status, other.reason, other.claim, other.amount_paise, other.proposed_paise,
        other.fee_paise, other.lines, other.is_unproven, other.is_rehearsal, other.released_by, other.waiting_for,
        other.confirmed_at, other.updated_at,
        (SELECT automatic_paise FROM refunds_dailytotal WHERE tenant_id = tenant.id AND day = %(day)s) AS today_paise,
        (SELECT kind FROM refunds_gatewayaccount WHERE tenant_id = tenant.id AND is_current) AS gateway,
        EXISTS ({_SWITCHES} AND kind = '{Switch.Kind.AUTOMATIC_REFUNDS}') AS is_automatic_off,
        EXISTS ({_SWITCHES} AND kind = '{Switch.Kind.PAYOUTS}') AS is_held
    FROM tenants_tenant tenant
    LEFT JOIN refunds_refund other ON other.tenant_id = tenant.id AND other.id <> %(own)s AND other.id IN (
        SELECT id FROM refunds_refund WHERE order_id = %(order)s
        UNION ALL SELECT id FROM refunds_refund WHERE confirmed_at > %(since)s AND customer_id IN (
            SELECT id FROM refunds_customer WHERE id = %(customer)s
            UNION ALL SELECT id FROM refunds_customer
            WHERE tenant_id = %(tenant)s AND erased_at IS NOT NULL AND erased_digest IN ({{digests}})
        )
    )
    WHERE tenant.id = %(tenant)s
"""


@dataclass(frozen=True)
class Surroundings:
    refunds: list[Refund]  # all of the order's, and the customer's recently confirmed ones, from before an erasure too
    automatic_today_paise: int
    has_real_gateway: bool
    automatic_refunds_are_off: bool
    payouts_are_held: bool


def of(order: Order, *, apart_from: Refund | None, since: datetime, today: date) -> Surroundings:
    digests = {f"digest{n}": digest for n, digest in enumerate(erased_customers.digests(order.customer.email))}
    asked = {
        "tenant": current_tenant().pk,
        "customer": order.customer_id,
        "order": order.pk,
        "own": apart_from.pk if apart_from else "",
        "since": connection.ops.adapt_datetimefield_value(since),
        "day": connection.ops.adapt_datefield_value(today),
    }
    query = _QUERY.format(digests=", ".join(f"%({name})s" for name in digests))
    rows: list[Any] = list(Refund.objects.raw(query, asked | digests))
    return Surroundings(
        [row for row in rows if row.pk],
        rows[0].today_paise or 0,
        rows[0].gateway not in (None, GatewayAccount.Kind.SANDBOX),
        bool(rows[0].is_automatic_off),
        bool(rows[0].is_held),
    )
