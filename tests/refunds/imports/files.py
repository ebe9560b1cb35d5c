"""Order files, and the command that imports them."""

import csv
import io
import json
from pathlib import Path

import openpyxl

SAMPLES = Path(__file__).parent / "samples"
LAYOUTS = ["plain", "shopify", "woocommerce", "razorpay", "stripe"]


def sample(layout):
    return (SAMPLES / f"{layout}.csv").read_text(encoding="utf-8")


def rows_of(layout):
    return list(csv.reader(io.StringIO(sample(layout))))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    workbook, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(content)
    return content.getvalue()


def _maker(**defaults):
    """Makes a file with a row for each dict of the cells that differ from these."""
    return lambda *rows: as_csv([defaults, *((defaults | row).values() for row in rows or [{}])])


# Each of these, as it stands, is the same order: Asha's 1001, for ₹6,400.
plain = _maker(
    order_id="1001",
    email="asha@example.com",
    placed_at="2026-06-02 10:15:00",
    amount="6400",
    payment_id="pay_A",
    refunded="",
    status="paid",
)
shopify = _maker(
    name="#1001",
    email="asha@example.com",
    created_at="2026-06-02 10:15:00 +0530",
    total="6400.00",
    refunded_amount="0.00",
    financial_status="paid",
    fulfillment_status="unfulfilled",
    fulfilled_at="",
    payment_method="Razorpay",
    payment_reference="",
    outstanding_balance="0.00",
    cancelled_at="",
    id="",
)
woocommerce = _maker(
    order_number="1001",
    billing_email="asha@example.com",
    order_date="02-06-2026 10:15",
    order_total="6400",
    refund_items="",
    status="completed",
    payment_method="stripe",
    transaction_id="",
)
razorpay = _maker(
    id="pay_A",
    email="asha@example.com",
    created_at="02/06/2026 10:15:40",
    amount="6400.0",
    amount_refunded="0",
    status="captured",
    order_id="",
    notes="[]",
)
NAMED = {"notes": json.dumps({"order_id": "1001"})}


def many(count):
    return plain(*({"order_id": n, "email": f"c{n % 7}@example.com", "payment_id": f"pay_{n}"} for n in range(count)))
