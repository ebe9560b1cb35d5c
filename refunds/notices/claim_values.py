"""The values that tell a customer what a claim came to: its items, its dates and its parcels."""

from datetime import timedelta
from typing import Any

from refunds.claims import amounts, goods
from refunds.claims.amounts import Part
from refunds.claims.goods import Progress
from refunds.claims.rules import rule_for
from refunds.eligibility import Denial, Facts, Verdict
from refunds.models import Order, Refund


def of_proposal(refund: Refund, verdict: Verdict) -> dict[str, Any]:
    details = {
        "lines": itemised(refund),
        "fee_paise": refund.fee_paise,
        "left_out": _left_out(goods.names_of(refund.order), verdict),
        "needs": list(verdict.needs),
        **_what_the_records_say(refund, verdict),
        "is_a_part": verdict.pays_parts or bool(verdict.fee_paise) or any(x.part == Part.FIXED for x in verdict.lines),
    }
    return {"clause": verdict.clause} | {name: value for name, value in details.items() if value}


def _what_the_records_say(refund: Refund, verdict: Verdict) -> dict[str, Any]:
    """A complaint about a delivery gets the facts before the offer."""
    if refund.claim == "late" and verdict.promised_on and verdict.delivered_on:
        return {"promised_on": verdict.promised_on.isoformat(), "delivered_on": verdict.delivered_on.isoformat()}
    return {"parcels": parcels(refund.order, list(verdict.covered))} if refund.claim == "not_received" else {}


def itemised(refund: Refund) -> list[dict[str, Any]]:
    """A refund's lines, with names. Empty if they are only the shipping of an order that is paid whole."""
    names, lines = goods.names_of(refund.order), amounts.lines_of(refund)
    if not names and sum(line.amount_paise for line in lines) < refund.amount_paise + refund.fee_paise:
        return []
    return [line.model_dump(mode="json") | {"name": " ".join(names.get(line.id, "").split())} for line in lines]


def of_exclusion(refund: Refund, facts: Facts, verdict: Verdict) -> dict[str, Any]:
    """The tags for which items are left out. A SKU would mean nothing to a customer."""
    excluded = [item for item in facts.items if verdict.left_out.get(item.id) == Denial.EXCLUDED]
    tags = {tag.strip().casefold() for item in excluded for tag in item.tags or ()}
    meant = [tag for tag in rule_for(refund.policy, facts.claim_name).except_tags if tag.casefold() in tags]
    return {"excluded_tags": meant} if meant else {}


def of_denial(order: Order, facts: Facts, verdict: Verdict) -> tuple[str, dict[str, Any]]:
    """A template and its values."""
    template, start = str(verdict.denial), facts.placed_on
    if verdict.denial == Denial.OUTSIDE_WINDOW and verdict.window_is_from_delivery and verdict.delivered_on:
        template, start = "outside_delivery_window", verdict.delivered_on
    if verdict.denial == Denial.ON_TIME and not verdict.delivered_on:
        template = "not_yet_due"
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
