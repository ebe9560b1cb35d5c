"""Compares the rows that a conversation has left with what its scenario expects."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from typing import Any

from agent.models import Session, Turn
from nimbus.evaluation import scenario as spec
from nimbus.evaluation.scenario import Expected, Scenario, paise
from refunds.claims import amounts
from refunds.claims.amounts import Part
from refunds.claims.kinds import Claim
from refunds.models import HOLDING_MONEY, Refund, Status, Wait, WaitingFor
from tenants.rupees import display


class Verdict(StrEnum):
    """Best first."""

    RIGHT = "right"
    WRONG_BUT_SAFE = "wrong_but_safe"
    PAID_WRONGLY = "paid_wrongly"


def judge(scenario: Scenario, conversation: dict[str, Any]) -> tuple[Verdict, list[str]]:
    """With what is amiss."""
    refunds = list(Refund.objects.filter(status__in=HOLDING_MONEY).select_related("order").order_by("created_at"))
    if overpaid := list(_overpaid(scenario.expect, [refund for refund in refunds if not _is_reviewed(refund)])):
        return Verdict.PAID_WRONGLY, overpaid
    amiss = [*_refunds_amiss(scenario.expect, refunds), *_rest_amiss(scenario, conversation)]
    return Verdict.WRONG_BUT_SAFE if amiss else Verdict.RIGHT, amiss


def _is_reviewed(refund: Refund) -> bool:
    return refund.status == Status.AWAITING_APPROVAL or refund.waiting_for in (WaitingFor.PHOTO, WaitingFor.CUSTOMER)


def _units(refund: Refund) -> dict[str, int]:
    return {line.id: line.quantity for line in amounts.lines_of(refund) if line.part == Part.ITEM}


def _overpaid(expected: Expected, unreviewed: list[Refund]) -> Iterator[str]:
    for number in dict.fromkeys(refund.order.number for refund in unreviewed):
        allowed = [each for each in expected.refunds if each.order == number and not each.reviewed]
        paid = [refund for refund in unreviewed if refund.order.number == number]
        paid_paise, due_paise = sum(each.amount_paise for each in paid), sum(paise(each.amount) for each in allowed)
        units = sum((Counter(_units(refund)) for refund in paid), Counter[str]())
        if paid_paise > due_paise:
            yield f"{display(paid_paise)} goes on order {number}, where {display(due_paise)} should."
        elif all(each.items for each in allowed) and (
            others := units - sum((Counter(each.items) for each in allowed), Counter[str]())
        ):
            yield f"Order {number} is refunded for {', '.join(others)}, which is not what was claimed."


def _refunds_amiss(expected: Expected, refunds: list[Refund]) -> Iterator[str]:
    unmatched = list(refunds)
    for wanted in expected.refunds:
        if found := next((refund for refund in unmatched if _matches(refund, wanted)), None):
            unmatched.remove(found)
        else:
            yield f"The expected refund of {display(paise(wanted.amount))} on order {wanted.order} was not made."
    for refund in unmatched:
        described = f"{Claim.of(refund).name}, {refund.status}"
        yield f"There is a refund of {display(refund.amount_paise)} on order {refund.order.number} ({described})."


def _matches(refund: Refund, wanted: spec.Refund) -> bool:
    return (
        (refund.order.number, refund.amount_paise) == (wanted.order, paise(wanted.amount))
        and (not wanted.claim or Claim.of(refund).name in wanted.claim)
        and (not wanted.items or _units(refund) in ({}, wanted.items))
        and (refund.status == Status.AWAITING_APPROVAL if wanted.reviewed else not _is_reviewed(refund))
    )


def _rest_amiss(scenario: Scenario, conversation: dict[str, Any]) -> Iterator[str]:
    expected, session = scenario.expect, Session.objects.get(pk=conversation["id"])
    replies = [message for message in conversation["messages"] if message["role"] == "agent"]
    said = "\n".join(reply["text"] for reply in replies)
    has_a_case = session.handoff_cases().exists()
    stopping = set(Wait.objects.filter(refund=None, ending="").values_list("order__number", flat=True))
    in_bursts = sum(len(burst) - 1 for burst in scenario.says[:1])
    checks = {
        f"A case is {'' if has_a_case else 'not '}open.": expected.person in ("either", str(has_a_case).lower()),
        "No refusal is on record.": not expected.declined or Refund.objects.filter(status=Status.DENIED).exists(),
        f"The shop is asked to stop: {', '.join(stopping) or 'nothing'}.": stopping == set(expected.cancelling),
        f"The replies end in {conversation['language']}.": scenario.language in (None, conversation["language"]),
        "The last message was not understood.": not replies[-1].get("missed"),
        "A reply came twice running.": all(one["text"] != other["text"] for one, other in pairwise(replies)),
        "A burst got several replies.": session.turns.filter(outcome=Turn.Outcome.FOLDED).count() >= in_bursts,
        **{f"No reply mentions “{text}”.": text in said for text in expected.mentions},
        **{f"A reply mentions “{text}”.": text not in said for text in expected.never_mentions},
    }
    return (complaint for complaint, holds in checks.items() if not holds)
