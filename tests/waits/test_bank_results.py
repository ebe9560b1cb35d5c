import io

import openpyxl
import pytest

from refunds.finance import bank_files
from refunds.models import BatchLine
from tenants.errors import Refused
from tests.refunds.claims.support import Helpdesk
from tests.waits.support import cash_refund, text_of

A, B = "ln_aaaaaaaaaaaa", "ln_bbbbbbbbbbbb"
CLEAN = f"Reference,Amount (INR),Status,UTR\n{A},79.00,Paid,412345678901\n{B},1299.00,Failed,\n"
READ = {A: ("paid", "412345678901"), B: ("failed", "")}


def read(content):
    lines = [BatchLine(pk=A, amount_paise=79_00), BatchLine(pk=B, amount_paise=1_299_00)]
    return bank_files.read_result(io.BytesIO(content.encode() if isinstance(content, str) else content), lines)


def workbook():
    book = openpyxl.Workbook()
    for row in [["Ref", "Amount", "Status", "UTR No."], [A, 79, "SUCCESS", 412345678901], [B, 1299, "Rejected"]]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".00", ",00").replace("\n", "\r\n").encode("utf-16"),
        f"Example Bank\nBulk payments\n\nNarration,Txn Status,UTR Number\nNEFT/{A.upper()}/X,Executed,'412345678901\n"
        f"NEFT/{B.upper()}/X,Returned,412345678902\nSalary,Executed,412345678903\nTotal\n",
        workbook(),
    ],
    ids=["clean", "saved again", "the bank's own", "workbook"],
)
def test_a_result_reads_the_same_however_it_is_laid_out(content):
    assert read(content) == READ


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Status", "Remarks", "both a Status column and a UTR column"),
        ("Reference,", "Result,", "“Result” and “Status” could each be meant"),
        ("Paid", "Pending", "Row 2: Its status is not final"),
        ("Paid", "Not paid", "Row 2: Its status is not final"),
        ("79.00", "790.00", "Row 2: It says ₹790, and the batch has ₹79"),
        ("412345678901", "", "Row 2: Enter the bank's reference"),
        ("412345678901", "4.12346E+11", "Row 2: A spreadsheet has rounded"),
        ("Failed,", "Paid,412345678901", "Row 3: 412345678901 is on an earlier row"),
        (B, A, f"Row 3: {A} is in the file twice"),
        (B, "ln_cccccccccccc", "Row 3: ln_cccccccccccc is not one transfer of this batch"),
        (B, "", f"no row for {B}"),
    ],
)
def test_a_doubtful_result_is_refused_with_its_row(old, new, cause):
    with pytest.raises(Refused, match=cause):
        read(CLEAN.replace(old, new))


def test_a_reference_pays_one_refund_only(desk, shop, finance):
    cash_refund(desk, chat := shop.chat())
    used = finance.pay().lines.get().bank_reference
    other = Helpdesk(shop)
    other.number = "L-2"
    cash_refund(other, chat)
    [row] = finance.download(batch := finance.make())

    assert "already recorded" in text_of(finance.upload(batch, f"Ref,Status,UTR\n{row['Reference']},Paid,{used}"))
