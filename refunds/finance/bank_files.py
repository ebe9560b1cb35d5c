"""The file that a batch goes to the bank in, and the one that comes back.

Every bank lays its result out differently, so a row is known by our reference, in whichever column that is.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import IO, NamedTuple

from refunds.finance import manual_settlement, payout_details
from refunds.imports import tables
from refunds.imports.amounts import Amounts
from refunds.imports.cells import Unusable
from refunds.models import BatchLine
from tenants import rupees, spreadsheets
from tenants.errors import Refused

Result = BatchLine.Result

# The last two are empty, for whoever fills the result in by hand.
HEADER = ("Reference", "Name", "Account number", "IFSC", "UPI id", "Amount (INR)", "Order", "Status", "UTR")
HEADER_ROWS = 30  # banks put their own name and the account above it

_COLUMNS = {
    "reference": r"(bank )?(utr|rrn)( n(o|umber))?|bank ref(erence)?( n(o|umber))?",
    "status": r"((payment|payout|transaction|txn) )?(status|result)",
    "amount": r"((payment|payout|transaction|txn) )?amount( (in )?(inr|rs))?",
}
_STATUSES = {
    **dict.fromkeys(["paid", "success", "successful", "processed", "completed", "executed", "credited"], Result.PAID),
    **dict.fromkeys(["failed", "failure", "rejected", "returned", "reversed"], Result.FAILED),
    **dict.fromkeys(["not sent", "cancelled"], Result.UNSENT),
}
_OURS = re.compile(r"\bln_\w{12}\b")

Rows = Iterator[tuple[int, list[str]]]


class BankResult(NamedTuple):
    result: Result
    reference: str  # the bank's, if it paid


def row_of(line: BatchLine) -> list[object]:
    to, refund = payout_details.destination_of(line.details), line.refund
    name, amount = to.name or refund.customer.name, spreadsheets.rupees(line.amount_paise)
    return [line.pk, name, to.account_number, to.ifsc, to.upi_id, amount, refund.order.number, "", ""]


def read_result(file: IO[bytes], lines: Sequence[BatchLine]) -> dict[str, BankResult]:
    """A final result for every line, or a refusal that names the row. It is all or nothing."""
    with closing(tables.tables_in(file)) as ways:
        for table in ways:
            if columns := _find_header(table.rows):
                return _read_rows(table.rows, columns, {line.pk: line.amount_paise for line in lines})
    raise Refused("result_unreadable", "No row of headings has both a Status column and a UTR column.")


def _find_header(rows: Rows) -> dict[str, int] | None:
    with suppress(tables.Damaged):  # as it is under the wrong separator
        for _, cells in islice(rows, HEADER_ROWS):
            headings = [_words(cell) for cell in cells]
            found = {
                name: [place for place, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
                for name, pattern in _COLUMNS.items()
            }
            if found["reference"] and found["status"]:
                if twice := next((places for places in found.values() if len(places) > 1), None):
                    both = " and ".join(f"“{cells[place]}”" for place in twice)
                    raise Refused("result_unreadable", f"{both} could each be meant. Delete all but one.")
                return {name: places[0] for name, places in found.items() if places}
    return None


def _read_rows(rows: Rows, columns: Mapping[str, int], amounts: Mapping[str, int]) -> dict[str, BankResult]:
    results: dict[str, BankResult] = {}
    for number, cells in rows:
        if not (ours := set(_OURS.findall(" ".join(cells).lower()))):
            continue  # a total, a blank, or another payment
        try:
            line_id, *others = ours
            if others or line_id not in amounts:
                raise Refused("invalid", f"{' and '.join(sorted(ours))} is not one transfer of this batch.")
            if line_id in results:
                raise Refused("invalid", f"{line_id} is in the file twice. If the bank paid it twice, recall one.")
            values = {name: cells[place].strip() if place < len(cells) else "" for name, place in columns.items()}
            result = _read_row(values, amounts[line_id])
            if result.reference and result in results.values():
                raise Refused("invalid", f"{result.reference} is on an earlier row too. Each transfer has its own.")
            results[line_id] = result
        except (Refused, Unusable) as refusal:
            raise Refused("result_unreadable", f"Row {number}: {refusal}") from None
    if missing := sorted(amounts.keys() - results.keys()):
        advice = "If the bank never had it, add a row for it with the status “Not sent”."
        raise Refused("result_incomplete", f"The file has no row for {', '.join(missing[:5])}. {advice}")
    return results


def _read_row(values: Mapping[str, str], amount_paise: int) -> BankResult:
    if (result := _STATUSES.get(_words(values["status"]))) is None:
        raise Refused("invalid", "Its status is not final, or not known. It must be Paid, Failed or Not sent.")
    if result != Result.PAID:
        return BankResult(result, "")
    if "amount" in values and (paise := _paise(values["amount"])) != amount_paise:
        raise Refused("invalid", f"It says {rupees.display(paise)}, and the batch has {rupees.display(amount_paise)}.")
    if re.fullmatch(r"[\d.,]+e\+?\d+", values["reference"], re.IGNORECASE):
        raise Refused("invalid", "A spreadsheet has rounded its UTR. Upload the bank's file as it came.")
    return BankResult(result, manual_settlement.read_bank_reference(values["reference"].strip("'=\"")))


def _paise(cell: str) -> int:
    """It is only compared with the batch's, so a wrong guess at the decimal mark can do no more than refuse it."""
    return Amounts([cell], "", "delete the column").paise(cell, "amount")


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", cell.lower()))
