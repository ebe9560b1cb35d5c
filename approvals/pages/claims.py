"""A claim as staff read it: what the refund is for, and what the records say. Names come from the order as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.dateformat import format as format_date

from approvals import packets
from approvals.models import Revision
from approvals.triggers import Trigger
from refunds import eligibility
from refunds.claims import explanations, goods, sentences
from refunds.claims.amounts import Line, Part, lines_of
from refunds.claims.kinds import CLAIMS, Finding, Parcel
from refunds.claims.rules import rule_for
from refunds.eligibility import Denial, Facts, Verdict
from refunds.ledger.assessments import Judgement
from refunds.models import Consent, Order, Policy, Refund

CHOICES = [(name, kind.label) for name, kind in CLAIMS.items()]

_TONES = {Finding.SUPPORTED: "good", Finding.CONTRADICTED: "bad", Finding.TOO_EARLY: "warn"}


@dataclass(frozen=True)
class Breakdown:
    """The rows, less the fee, add up to the amount."""

    rows: list[tuple[str, int]]
    fee_paise: int
    amount_paise: int
    left_out: list[tuple[str, str]]  # each item, and why

    def __bool__(self) -> bool:
        return bool(self.rows or self.left_out)


@dataclass(frozen=True)
class Record:
    name: str
    then: str
    now: str = ""  # if it has changed since


@dataclass(frozen=True)
class ClaimReview:
    rule: str
    set_aside: str  # why the policy would decline it, if it is an exception
    breakdown: Breakdown
    finding: Record
    tone: str
    records: list[Record]


def name_of(line: Line, names: Mapping[str, str]) -> str:
    if line.part == Part.ITEM:
        return f"{line.quantity} \N{MULTIPLICATION SIGN} {names.get(line.id, line.id)}"
    return "Shipping" if line.part == Part.SHIPPING else "Fixed sum"


def rule_of(policy: Policy, facts: Facts) -> str:
    claim = facts.claim_name
    return sentences.for_staff(policy, claim, rule_for(policy, claim)) if facts.kind.has_rule else ""


def breakdown(
    order: Order,
    lines: Sequence[Line],
    *,
    amount_paise: int,
    fee_paise: int,
    due_paise: int | None,
    left_out: Mapping[str, Denial],
) -> Breakdown:
    names = goods.names_of(order)
    rows = [(name_of(line, names), line.amount_paise) for line in lines]
    if lines or fee_paise:
        unnamed = amount_paise + fee_paise - sum(line.amount_paise for line in lines)
        above = 0 if due_paise is None else min(max(amount_paise - due_paise, 0), unnamed)
        others = [("The rest of the order" if lines else "The order", unnamed - above), ("Above the rule", above)]
        rows += [(name, paise) for name, paise in others if paise]
    why_not = [(names.get(key, key), explanations.of_item_left_out(denial)) for key, denial in left_out.items()]
    return Breakdown(rows, fee_paise, amount_paise, why_not)


def breakdown_of(refund: Refund, verdict: Verdict) -> Breakdown:
    return breakdown(
        refund.order,
        lines_of(refund),
        amount_paise=refund.amount_paise,
        fee_paise=refund.fee_paise,
        due_paise=verdict.due_paise,
        left_out=_left_out(refund, lines_of(refund), verdict),
    )


def review(seen: Revision, live: Judgement | None) -> ClaimReview:
    """From the frozen facts, with today's beside any that differ."""
    refund, contents = seen.packet.refund, packets.contents_of(seen)
    facts, names = contents.facts, goods.names_of(refund.order)
    verdict = eligibility.decide(refund.policy, facts)
    then = _records(refund.policy, facts)
    now = _records(refund.policy, live.facts) if live else then
    finding = explanations.of_verdict(facts, verdict)
    # What else has changed, such as the balance, is said elsewhere.
    finding_now = explanations.of_verdict(live.facts, live.verdict) if live and now != then else finding
    known = dict.fromkeys(key for records in (then, now) for key, text in records.items() if text)
    return ClaimReview(
        rule=rule_of(refund.policy, facts),
        set_aside=_set_aside(refund.policy, facts),
        breakdown=breakdown(
            refund.order,
            contents.lines,
            amount_paise=seen.amount_paise,
            fee_paise=contents.fee_paise,
            due_paise=contents.due_paise,
            left_out=_left_out(refund, contents.lines, verdict),
        ),
        finding=_record("Finding", finding, finding_now),
        tone="" if verdict.needs and verdict.finding == Finding.SUPPORTED else _TONES.get(verdict.finding, ""),
        records=[
            _record(label or names.get(item, item), then.get((label, item)), now.get((label, item)))
            for label, item in known
        ],
    )


def to_check(live: Verdict) -> list[Trigger]:
    """What a person must see to before paying. An edit can pay with no trigger fired, so this goes by the verdict."""
    return [Trigger(name=f"unknown_{fact}") for fact in live.unknown]


def _set_aside(policy: Policy, facts: Facts) -> str:
    if facts.consent != Consent.EXCEPTION:
        return ""
    usual = facts.model_copy(update={"consent": Consent.STAFF, "amount_paise": None})
    verdict = eligibility.decide(policy, usual)
    return explanations.of_verdict(usual, verdict) if verdict.denial else ""


def _left_out(refund: Refund, lines: Sequence[Line], verdict: Verdict) -> dict[str, Denial]:
    """A proposal narrows its claim to what is covered, so only its first snapshot has the rest."""
    if not refund.order.items:
        return {}
    first = Facts.model_validate(refund.assessments.earliest("pk").facts)
    left_out = {**eligibility.decide(refund.policy, first).left_out, **verdict.left_out}
    paid_for = {line.id for line in lines if line.part == Part.ITEM}
    return {key: denial for key, denial in left_out.items() if key not in paid_for}


def _records(policy: Policy, facts: Facts) -> dict[tuple[str, str], str]:
    """By a label, or by an item's id. What is unknown is blank."""
    if not facts.kind.has_rule:
        return {}
    promised_on = facts.promised_under(policy)
    records = {("Promised by", ""): format_date(promised_on, "j F Y") if promised_on else ""}
    records |= {("", item.id): _of_parcel(item.parcel) for item in facts.items if item.claimed}
    if not facts.items:
        records["Parcel", ""] = _of_parcel(facts.parcel)
    if facts.kind.stops_the_order:
        records["The shop", ""] = "Has cancelled it" if facts.shop_has_cancelled else "Has not cancelled it"
    return records


def _of_parcel(parcel: Parcel) -> str:
    sent = f" (sent on {format_date(parcel.shipped_on, 'j F Y')})" if parcel.shipped_on else ""
    return explanations.of_parcel(parcel) + sent


def _record(name: str, then: str | None, now: str | None) -> Record:
    then, now = then or "Unknown", now or "Unknown"
    return Record(name, then, "" if now == then else now)
