"""What a claim should come to, worked out from docs/claims.md. It imports nothing of Nimbus."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

LEAST_PAISE = 1_00
NEED_DELIVERY = ("late", "unwanted", "damaged", "wrong_item", "missing_item")
STILL_TO_COME = ("undispatched", "in_transit")
FINDINGS = ("supported", "unproven", "too early", "doubted", "declined")  # the best first


@dataclass(frozen=True)
class Line:
    id: str
    quantity: int
    paid_paise: int
    sku: str
    tags: list[str] | None


@dataclass
class Parcel:
    item_ids: list[str]
    status: str
    shipped_on: date | None = None
    delivered_on: date | None = None


@dataclass(frozen=True)
class Policy:
    rules: dict[str, dict]
    window_days: int = 14
    promised_within_days: int | None = None


@dataclass
class Ruling:
    """With the route `none` there is no refund to make: it is declined, or too early."""

    route: str
    claim: str = ""
    paise: int = 0
    units: Counter = field(default_factory=Counter)
    pays: str = ""
    has_shipping: bool = False
    fee_paise: int = 0
    finding: str = ""
    asked: Counter = field(default_factory=Counter)  # the units that it rests on, whether or not it pays for them
    doubts: set[str] = field(default_factory=set)  # why it is reviewed
    is_unnamed: bool = False  # some of its money is for nothing in particular
    in_full: "Ruling | None" = field(default=None, repr=False)  # what was due, if this is for another sum


@dataclass(eq=False)
class Order:
    number: str
    placed_on: date
    lines: list[Line]
    shipping_paise: int
    is_shipping_known: bool = True
    offer_paise: int = 0  # by which less was captured
    promised_by: date | None = None
    parcels: list[Parcel] | None = None
    elsewhere_paise: int = 0
    is_cash: bool = False
    is_cancelled: bool = False
    refunded: list[Ruling] = field(default_factory=list)

    @property
    def listed_paise(self):
        return sum(line.paid_paise for line in self.lines) + self.shipping_paise

    @property
    def captured_paise(self):
        return self.listed_paise - self.offer_paise

    @property
    def balance_paise(self):
        return self.captured_paise - self.elsewhere_paise - sum(each.paise for each in self.refunded)

    @property
    def used(self):
        return sum((each.units for each in self.refunded), Counter())

    @property
    def left(self):
        return Counter({line.id: line.quantity for line in self.lines}) - self.used

    def scaled(self, paise):
        return paise * self.captured_paise // self.listed_paise

    def price(self, units):
        def up_to(line, count):
            return self.scaled(line.paid_paise) * count // line.quantity

        used = self.used
        return sum(up_to(line, used[line.id] + units[line.id]) - up_to(line, used[line.id]) for line in self.lines)

    def parcel_of(self, line):
        if self.parcels is None:
            return Parcel([], "unknown")
        return next((each for each in reversed(self.parcels) if line.id in each.item_ids), Parcel([], "undispatched"))


def judge(order, policy, claim, asked, *, on, paise=None, again=False):
    """`asked` is units by item, or empty for all. `paise` is a sum that the customer named.

    A refund that is judged `again` keeps every item that is not ruled out, and rests on the worst of their findings.
    """
    rule = policy.rules.get(claim, {"route": "person"})
    route, pays = rule.get("route", "automatic"), rule.get("pays", "items")
    if route in ("person", "decline"):
        return Ruling("none")
    # Once every unit is refunded, a claim on every line can still get the rest of the whole order.
    takes_units = pays not in ("shipping", "fixed") and bool(order.left or pays != "order")
    wanted = Counter(asked or {line.id: line.quantity for line in order.lines})
    wanted = wanted & order.left if takes_units else wanted

    lines = [line for line in order.lines if wanted[line.id] and not _is_excepted(line, rule)]
    lines = [line for line in lines if _window(order, policy, claim, rule, line, on) != "closed"]
    findings = {line.id: _finding(order, policy, claim, rule, line, on) for line in lines}
    kept = [each for each in findings.values() if again and each not in ("too early", "declined")]
    finding = max(kept, key=FINDINGS.index) if kept else min(findings.values(), key=FINDINGS.index, default="declined")
    if finding in ("too early", "declined"):
        return Ruling("none")
    lines = [line for line in lines if findings[line.id] in (finding, *kept)]
    units = Counter({line.id: wanted[line.id] for line in lines if takes_units})

    gone = [
        "left out"
        if _is_excepted(line, rule) or _window(order, policy, claim, rule, line, on) == "closed"
        else _finding(order, policy, claim, rule, line, on)
        for line in order.lines
        if not order.left[line.id]
    ]
    is_whole = (units == order.left if order.left else lines == order.lines) and set(gone) <= {finding}
    ruling = Ruling("", claim, 0, units, "items" if pays == "order" and not is_whole else pays, finding=finding)
    if finding == "unproven" and "return" in rule.get("needs", ()):  # it is paid only once the goods are back
        ruling.finding = finding = "supported"
    ruling.asked = Counter({line.id: wanted[line.id] for line in lines})
    if not _price(ruling, order, rule):
        return Ruling("none")
    if paise is not None and paise != ruling.paise:
        if paise > ruling.paise:
            return Ruling("none")
        ruling = at_another_sum(ruling, paise)

    unproven_paise = ruling.paise + sum(each.paise for each in order.refunded if each.finding != "supported")
    trust = rule.get("trust_up_to_inr", 0)
    has_unnamed = order.elsewhere_paise or any(each.is_unnamed for each in order.refunded)
    doubts = {
        "rule": route == "review",
        "contradicted": finding == "doubted",
        "past the trust": finding == "unproven" and trust != "any" and unproven_paise > trust * 100,
        "unnamed refund": has_unnamed and ruling.pays != "order",
        "unknown shipping": ruling.has_shipping and ruling.pays != "order" and not order.is_shipping_known,
        "unknown tags": rule.get("except_tags") and any(line.tags is None for line in lines),
        "unknown delivery": any(_window(order, policy, claim, rule, line, on) == "unknown" for line in lines),
    }
    ruling.doubts = {name for name, applies in doubts.items() if applies}
    ruling.route = "review" if ruling.doubts else "automatic"
    return ruling


def needs(order, policy, ruling):
    """All that must have come before it is paid, unless a reviewer does without."""
    more = {"cancellation": ruling.claim == "cancel" and not order.is_cancelled, "payout_details": order.is_cash}
    return {*policy.rules[ruling.claim].get("needs", ()), *(need for need in more if more[need])}


def is_declined_by_the_records(order, policy, ruling):
    lines = [line for line in order.lines if ruling.asked[line.id]]
    rule = policy.rules[ruling.claim]
    return all(_finding(order, policy, ruling.claim, rule, line, date.max) == "declined" for line in lines)


def at_another_sum(ruling, paise):
    """A part of the whole order names no units. Nor does a reviewer's addition, once it has waived the fee."""
    in_full = ruling.in_full or ruling
    changed = replace(in_full, paise=paise, finding=ruling.finding, in_full=in_full)
    if in_full.pays == "order" and paise < in_full.paise:
        return replace(changed, units=Counter(), has_shipping=False, is_unnamed=True)
    waived_paise = min(max(paise - in_full.paise, 0), in_full.fee_paise)
    is_unnamed = in_full.is_unnamed or paise > in_full.paise + waived_paise
    return replace(changed, fee_paise=in_full.fee_paise - waived_paise, is_unnamed=is_unnamed)


def _price(ruling, order, rule):
    """Says whether anything is due."""
    is_shipping_left = not any(each.has_shipping for each in order.refunded)
    ruling.has_shipping = is_shipping_left and ruling.pays in ("order", "shipping", "items_and_shipping")
    ruling.fee_paise = rule.get("fee_inr", 0) * 100
    payable_paise = order.balance_paise - sum(each.fee_paise for each in order.refunded)
    if ruling.pays == "order":
        gross_paise = payable_paise
    elif ruling.pays == "fixed":
        was_paid = any((each.claim, each.pays) == (ruling.claim, "fixed") for each in order.refunded)
        gross_paise = 0 if was_paid else rule["amount_inr"] * 100
    else:
        gross_paise = order.price(ruling.units) + ruling.has_shipping * order.scaled(order.shipping_paise)
    ruling.paise = min(gross_paise, payable_paise) - ruling.fee_paise
    if ruling.has_shipping and ruling.pays != "order" and not order.is_shipping_known and ruling.paise < LEAST_PAISE:
        ruling.paise, ruling.is_unnamed = LEAST_PAISE, not gross_paise  # a token sum, for the reviewer to set
        ruling.fee_paise = max(min(gross_paise, payable_paise) - LEAST_PAISE, 0)
        return payable_paise >= LEAST_PAISE
    return ruling.paise >= LEAST_PAISE


def _is_excepted(line, rule):
    has_the_tag = {tag.lower() for tag in line.tags or ()} & {tag.lower() for tag in rule.get("except_tags", ())}
    return has_the_tag or any(line.sku.lower().startswith(sku.lower()) for sku in rule.get("except_skus", ()))


def _window(order, policy, claim, rule, line, on):
    days = rule.get("window_days", None if claim in ("cancel", "not_received") else policy.window_days)
    parcel = order.parcel_of(line)
    if days is None:
        return "open"
    if rule.get("from") != "delivery":
        return "open" if (on - order.placed_on).days <= days else "closed"
    if parcel.delivered_on:
        return "open" if (on - parcel.delivered_on).days <= days else "closed"
    if parcel.status in STILL_TO_COME:
        return "open"
    return "open" if (on - (parcel.shipped_on or order.placed_on)).days <= days else "unknown"


def _finding(order, policy, claim, rule, line, on):
    parcel, promised_by = order.parcel_of(line), order.promised_by
    if not promised_by and policy.promised_within_days is not None:
        promised_by = order.placed_on + timedelta(days=policy.promised_within_days)
    if claim == "cancel":
        return "supported" if parcel.status in ("undispatched", "unknown") else "declined"
    if claim in NEED_DELIVERY and parcel.status in STILL_TO_COME:
        return "too early"
    if claim in ("unwanted", "damaged", "wrong_item") and parcel.status == "lost":
        return "doubted"
    if claim == "late":
        if parcel.delivered_on and promised_by:
            return "supported" if parcel.delivered_on > promised_by else "declined"
        if promised_by and on <= promised_by:
            return "declined" if parcel.status == "delivered" else "too early"
        return "unproven"
    if claim == "not_received":
        if parcel.status in ("lost", "returned"):
            return "supported"
        if parcel.status == "delivered":
            return "doubted"
        if promised_by:
            return "unproven" if (on - promised_by).days >= rule.get("grace_days", 3) else "too early"
        is_expected = parcel.status in STILL_TO_COME and (on - order.placed_on).days <= policy.window_days
        return "too early" if is_expected else "unproven"
    return "unproven"
