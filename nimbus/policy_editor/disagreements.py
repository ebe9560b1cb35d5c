"""Where a document tells customers one thing and the figures do another. It matches patterns, not meaning."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nimbus.policy_editor import figures
from refunds.ledger import assessments
from refunds.models import Policy, Region
from refunds.search import clauses
from tenants import rupees
from tenants.errors import Refused

# "5 to 7 working days" is the bank's time and no figure of ours, so it is not matched.
_PERIOD = re.compile(r"(?<![\d.,])(\d{1,4})\)?[ -]?(?:calendar[ -])?(?:days?\b|din\b|दिन|நா[ளட]|(weeks?\b))", re.I)
_AMOUNT = re.compile(r"(?:₹|\brs\.?|\binr) ?\d(?:[\d,]*\d)?(?:\.\d+)?(?: ?(?:k|thousand|lakh|lac|crore|cr)s?\b)?", re.I)
_ABOUT_REVIEW = re.compile(r"review|approv|automatic|समीक्षा|मंज़?ूरी|மதிப்பாய்வு|ஒப்புதல்", re.I)
_ALL_REVIEWED = re.compile(r"reviews? (?:every|all) refunds?|(?:every|all) refunds? (?:is|are) reviewed", re.I)
_NONE_REVIEWED = re.compile(r"\bno review\b|(?:every|all) refunds?\b[^.]{0,80} (?:is|are) automatic", re.I)
_RUNNING_TOTAL_DAYS = {assessments.CUSTOMER_TOTAL_SPAN.days, assessments.COURTESY_TOTAL_SPAN.days}


def find(markdown: str, region: str, citing: Sequence[Policy]) -> list[str]:
    """For a document of this region, and the policies that cite it."""
    if not citing:
        return []
    texts: dict[str, str] = {}
    for clause in clauses.split(markdown):
        texts[clause.number] = f"{texts.get(clause.number, '')} {clause.passage}"
    found = [
        f"{policy.get_region_display()}, {policy.tier}: {warning}" if len(citing) > 1 else warning
        for policy in citing
        for warning in (*_in_cited_clauses(texts, region, policy), *_blanket_claims(texts, policy))
    ]
    return [*found, *_elsewhere(texts, citing)]


def _in_cited_clauses(texts: dict[str, str], region: str, policy: Policy) -> Iterator[str]:
    if region not in (policy.region, Region.ANY):
        yield f"The document is for {Region(region).label} only, so other customers’ questions won’t find it."
    for name, label in figures.CLAUSES.items():
        if (number := getattr(policy, name)) not in texts:
            yield f"Clause {number} is cited {label.removeprefix('Clause ')}, and the text has no such clause."
    for number, days, what in [
        (policy.window_clause, policy.window_days, "refund window"),
        (policy.duplicate_clause, policy.evidenced_window_days, "window for double charges"),
    ]:
        stated = _days(texts.get(number, ""))
        if stated and days not in stated:
            yield f"Clause {number} says {' and '.join(map(str, stated))} days, but the {what} is {days}."
    if policy.window_clause in texts and not _days(texts[policy.window_clause]):
        yield f"Clause {policy.window_clause} does not give the refund window as a number of days."


def _blanket_claims(texts: dict[str, str], policy: Policy) -> Iterator[str]:
    threshold = policy.review_above_paise
    truth = "the threshold is off" if threshold is None else f"review starts above {rupees.display(threshold)}"
    for number, text in texts.items():
        if _AMOUNT.search(text):  # "every refund above ₹50,000" is judged by its amount
            continue
        if _ALL_REVIEWED.search(text) and threshold != 0:
            yield f"{_where(number)} says that every refund is reviewed, but {truth}."
        if _NONE_REVIEWED.search(text) and threshold is not None:
            yield f"{_where(number)} says that no refund is reviewed, but {truth}."


def _elsewhere(texts: dict[str, str], citing: Sequence[Policy]) -> Iterator[str]:
    """Periods and limits that are no figure of any of these policies, such as one left over from the last version."""
    windows = {getattr(policy, name) for policy in citing for name in figures.WINDOWS}
    limits = {getattr(policy, name) for policy in citing for name in figures.LIMITS}
    cited = {number for policy in citing for number in (policy.window_clause, policy.duplicate_clause)}
    for number, text in texts.items():
        where, days = _where(number), _days(text)
        amounts = _amounts_paise(text) if _ABOUT_REVIEW.search(text) else []
        is_reported = number in cited and windows.isdisjoint(days)
        for period in days:
            if not (is_reported or period in windows or (amounts and period in _RUNNING_TOTAL_DAYS)):
                yield f"{where} mentions {period} days, which is neither of the windows."
        for paise in amounts:
            if paise not in limits:
                yield f"{where} mentions {rupees.display(paise)}, which is neither the threshold nor a cap."


def _where(number: str) -> str:
    return f"Clause {number}" if number else "The unnumbered text"


def _days(text: str) -> list[int]:
    return sorted({int(count) * (7 if weeks else 1) for count, weeks in _PERIOD.findall(text)})


def _amounts_paise(text: str) -> list[int]:
    found = set()
    for amount in _AMOUNT.findall(text):
        with suppress(Refused):
            found.add(rupees.parse(amount))
    return sorted(found)
