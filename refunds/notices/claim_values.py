"""The values that tell a customer what a claim came to: its items, its dates and its parcels."""

from datetime import timedelta
from typing import Any

from refunds.claims import amounts, goods
from refunds.claims.goods import Progress
from refunds.eligibility import Denial, Facts, Verdict
from refunds.models import Order, Refund


def of_proposal(refund: Refund, verdict: Verdict) -> dict[str, Any]:
    names = goods.names_of(refund.order)
    lines = [line.model_dump(mode="json") | {"name": names.get(line.id, "")} for line in amounts.lines_of(refund)]
    details = {"lines": lines, "fee_paise": refund.fee_paise, "left_out": _left_out(names, verdict)}
    return {"clause": verdict.clause} | {name: value for name, value in details.items() if value}


def of_denial(order: Order, facts: Facts, verdict: Verdict) -> tuple[str, dict[str, Any]]:
    """A template and its values."""
    template, start = str(verdict.denial), facts.placed_on
    if verdict.denial == Denial.OUTSIDE_WINDOW and verdict.window_is_from_delivery and verdict.delivered_on:
        template, start = "outside_delivery_window", verdict.delivered_on
    days = {"placed_on": facts.placed_on, "promised_on": verdict.promised_on, "delivered_on": verdict.delivered_on}
    values: dict[str, Any] = {name: day.isoformat() for name, day in days.items() if day} | {
        "order": order.number,
        "clause": verdict.clause,
        "last_day_on": (start + timedelta(days=verdict.window_days or 0)).isoformat(),
        "age_days": facts.age_days,
        "window_days": verdict.window_days,
        "most_paise": verdict.most_paise,
    }
    meant = [item_id for item_id, denial in verdict.left_out.items() if denial == verdict.denial]
    if verdict.denial == Denial.EXCLUDED:
        values["items"] = ", ".join(name for item_id, name in goods.names_of(order).items() if item_id in meant)
    if verdict.denial in (Denial.TOO_EARLY, Denial.ALREADY_DISPATCHED):
        values["parcels"] = parcels(order, meant)
    return template, values


def parcels(order: Order, item_ids: list[str]) -> list[dict[str, str]]:
    """Where those items are, or with none named where the order is."""
    if (shipments := goods.shipments_of(order)) is None:
        return []
    wanted: list[str | None] = [*(item_ids or goods.names_of(order))] or [None]
    latest = dict.fromkeys(goods.latest_shipment(shipments, item_id) for item_id in wanted)
    shown = {"status", "carrier", "tracking_number", "tracking_url"}
    return [
        each.model_dump(mode="json", include=shown) if each else {"status": Progress.UNDISPATCHED} for each in latest
    ]


def _left_out(names: dict[str, str], verdict: Verdict) -> list[dict[str, str]]:
    return [{"name": names[item_id], "why": denial} for item_id, denial in verdict.left_out.items()]
