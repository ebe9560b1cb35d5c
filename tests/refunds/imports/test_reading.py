"""Files as people save them give the same orders as clean ones, or say what is wrong."""

import csv
import io
import zipfile
from datetime import datetime

import pytest
from django.core.management import CommandError, call_command

from refunds.imports import limits
from tests.refunds.imports import files
from tests.refunds.imports.files import as_csv, as_xlsx, plain, razorpay, shopify, woocommerce

CAST = [
    ("asha@example.com", "2026-06-02T10:15:00+05:30", 6_400_00, 0),
    ("vikram@example.com", "2026-05-25T18:40:10+05:30", 4_27_000_50, 1_200_25),
    ("meera@example.com", "2026-06-07T09:00:00+05:30", 406_00, 0),
]


def values(report, name):
    return [order[name] for order in report["orders"]]


def figures(report):
    return [(o["email"], o["placed_at"], o["amount_paise"], o["refunded_paise"]) for o in report["orders"]]


def column(name, cells, make=plain):
    ids = ("id",) if make is razorpay else ("order_id", "payment_id")
    return make(*({**dict.fromkeys(ids, f"pay_{n}"), name: cell} for n, cell in enumerate(cells)))


def assert_errors(report, causes):
    assert [error["row"] for error in report["errors"]] == list(causes)
    for error in report["errors"]:
        assert causes[error["row"]] in error["message"]


@pytest.mark.parametrize(
    ("layout", "ids", "causes"),
    [
        ("plain", ["1001", "1002", "1003"], {5: "unpaid", 6: "only INR"}),
        ("shopify", ["#1001", "#1002", "#1003"], {6: "unpaid", 7: "no email"}),
        ("woocommerce", ["1001", "1002", "1003"], {5: "unpaid", 6: "only INR"}),
        ("razorpay", ["pay_Asha0000000001", "1002", "pay_Meera000000003"], {5: "unpaid", 6: "never captured"}),
        ("stripe", ["1001", "1002", "ch_3Meera03"], {5: "unpaid", 6: "only INR"}),
    ],
)
def test_each_layout_gives_the_same_orders_however_it_was_saved(run, layout, ids, causes):
    text, (header, *body) = files.sample(layout), files.rows_of(layout)
    report = run(text, "--dry-run")
    assert (values(report, "order_id"), figures(report)) == (ids, CAST)
    assert_errors(report, causes)

    saved = {
        "BOM": text.encode("utf-8-sig"),
        "Unicode text": as_csv([header, *body], delimiter="\t").encode("utf-16"),
        "UTF-16 with no BOM": text.encode("utf-16-le"),
        "Windows-1252": as_csv([["Café Résumé"], header, *body]).encode("cp1252"),
        "semicolons": "sep=;\r" + as_csv([header, *body], delimiter=";", quoting=csv.QUOTE_ALL, lineterminator="\r"),
        "shouted header": as_csv([[f" {name.upper().replace('_', ' ')} " for name in header], *body]),
        "title and gaps": as_csv([["Orders, June"], [], header, [" "], *body, [""] * len(header)]),
        "columns reversed": as_csv(row[::-1] for row in [header, *body]),
        "trailing separators": as_csv([header, *([*row, ""] for row in body)]),
        "second sheet": as_xlsx([["Read me"]], [["Orders"], header, *body]),
    }
    for way, content in saved.items():
        report = run(content, "--dry-run")
        assert (values(report, "order_id"), figures(report), len(report["errors"])) == (ids, CAST, 2), way


def test_amounts_are_rupees_however_they_are_written(run):
    written = ["₹4,27,000.00", "427,000", "Rs. 4,27,000/-", "427000 INR", "4 27 000", "4.27E+05", "４２７０００"]
    assert values(run(column("amount", written), "--dry-run"), "amount_paise") == [4_27_000_00] * len(written)
    assert values(run(column("amount", ["1659.9500000000001", "0.5"]), "--dry-run"), "amount_paise") == [1659_95, 50]
    european = column("amount", ["1.234,5", "6.400", "1\xa0234,56"])
    assert values(run(european, "--dry-run"), "amount_paise") == [1234_50, 6400_00, 1234_56]


def test_an_amount_in_doubt_is_reported_and_never_guessed(run):
    causes = {
        "6.400": "--decimal-mark",
        "64,00": "--decimal-mark",
        "6,40,0": "“6,40,0” is not a sum",
        "$64": "not a sum",
        "-64": "not a sum",
        "NaN": "not a sum",
        "1234.567": "fraction of a paisa",
        "9e99": "too large",
        "0.00": "zero",
        "": "no amount",
    }
    report = run(column("amount", causes), "--dry-run")

    assert report["orders"] == []
    assert_errors(report, dict(enumerate(causes.values(), 2)))
    for mark, paise in (("point", 6_40), ("comma", 6400_00)):
        assert values(run(plain({"amount": "6.400"}), "--dry-run", "--decimal-mark", mark), "amount_paise") == [paise]


def test_dates_are_read_however_they_are_spelt(run):
    spelt = [
        "2026-05-25T09:00:00Z",
        "2026-05-25 05:00:00 -0400",
        "2026-05-25T14:30:00.250+05:30",
        "2026/5/25 14:30",
        "25/05/26 2:30 PM",
        "25.05.2026 09:00 UTC",
        "25-May-2026 14:30 IST",
        "May 25th, 2026 at 2:30pm",
        "46167.6041666667",
    ]
    report = run(column("placed_at", [*spelt, "31/02/2026", "soon", "2026-07-01"]), "--dry-run")

    assert values(report, "placed_at") == ["2026-05-25T14:30:00+05:30"] * len(spelt)
    assert_errors(report, {11: "“31/02/2026” is not a date", 12: "“soon” is not a date", 13: "in the future"})


def test_day_or_month_first_is_settled_by_the_file_the_layout_or_an_option(run):
    def day(content, *options):
        return values(run(content, "--dry-run", *options), "placed_at")[0][:10]

    assert day(column("placed_at", ["02/06/2026", "25/05/2026"])) == "2026-06-02"
    assert day(column("placed_at", ["02/06/2026", "05/25/2026"])) == "2026-02-06"
    assert day(razorpay()) == day(woocommerce()) == "2026-06-02"
    assert day(column("created_at", ["02/06/2026", "05/25/2026"], razorpay)) == "2026-02-06"
    assert day(plain({"placed_at": "02/06/2026"}), "--date-order", "month-first") == "2026-02-06"
    for unclear in (
        plain({"placed_at": "02/06/2026"}),
        column("placed_at", ["25/05/2026", "05/25/2026"]),
        woocommerce({"order_date": "02/06/2026 6:29:00"}),
        razorpay({"created_at": "6/2/2026 10:15"}),
    ):
        with pytest.raises(CommandError, match=r"Row 2 has the date “\d.*--date-order day-first"):
            run(unclear)


def test_serials_among_text_dates_may_have_been_swapped_by_a_spreadsheet(run):
    mixed = column("created_at", ["44902.5", "15/07/2022 15:57:31"], razorpay)
    header, first, second = csv.reader(io.StringIO(mixed))
    first[2] = datetime.fromisoformat("2022-12-07 12:00")

    for content in (mixed, as_xlsx([header, first, second])):
        with pytest.raises(CommandError, match=r"row 2 .*“44902.5”.*07 December 2022.*12 July 2022.*--serial-dates"):
            run(content)
        for reading, moment in (("as-is", "2022-12-07T12:00:00+05:30"), ("swapped", "2022-07-12T12:00:00+05:30")):
            assert values(run(content, "--dry-run", "--serial-dates", reading), "placed_at")[0] == moment


def test_a_workbooks_own_numbers_and_dates_are_read_and_a_second_table_is_mentioned(run):
    table = [
        ["Order ID", "Email", "Placed At", "Amount (₹)", "Payment ID", "Refunded"],
        [1001, "asha@example.com", datetime.fromisoformat("2026-06-02 10:15"), 6399.9 + 0.1, "pay_A"],
    ]
    report = run(as_xlsx(table, table), "--dry-run")

    assert (values(report, "order_id"), figures(report)) == (["1001"], CAST[:1])
    assert "“Sheet1” was not read" in report["notes"][0]["message"]


def test_ids_come_back_from_a_spreadsheet_as_they_went_in_or_not_at_all(run):
    ids = ["'007", "1001.0", "1,002", "ऑर्डर-५", "6.12346E+12", "1.003", "a\x00", "x" * 101]
    report = run(column("order_id", ids), "--dry-run")

    assert values(report, "order_id") == ["007", "1001", "1002", "ऑर्डर-५"]
    assert_errors(report, {6: "rewritten", 7: "rewritten", 8: "plain text", 9: "100 characters"})


def test_a_row_whose_cells_have_shifted_is_not_read(run):
    report = run(
        "order_id,email,placed_at,amount,payment_id,refunded\n"
        "1,a@example.com,2026-06-02,6400,pay_1,0\n"
        "2,a@example.com,2026-06-02,6,400,,\n"
        "3,a@example.com,2026-06-02,6,400,pay_3,0\n"
        "4,a@example.com,2026-06-02,64",
    )
    assert values(report, "order_id") == ["1"]
    assert_errors(report, {3: "quotation marks", 4: "quotation marks", 5: "cut off"})


def test_refunded_totals_are_read_from_wherever_the_layout_keeps_them(run):
    items = "amount:-400.00|reason:late|date:2026-06-03;amount:46.50|reason:|date:2026-06-04"
    assert values(run(woocommerce({"refund_items": items}), "--dry-run"), "refunded_paise") == [446_50]
    assert values(run(woocommerce({"status": "refunded"}), "--dry-run"), "refunded_paise") == [6400_00]
    assert_errors(run(shopify({"financial_status": "partially_refunded"})), {2: "no refunded amount"})
    assert_errors(run(plain({"refunded": "6400.01"})), {2: "more than the ₹6,400"})
    assert_errors(run(woocommerce({"payment_method": "cod", "status": "failed"})), {2: "unpaid"})
    assert_errors(run(razorpay({"email": "void@razorpay.com"})), {2: "no email"})


def test_rows_of_one_order_are_payments_only_if_each_has_its_own_id(run):
    assert values(run(plain({}, {}), "--dry-run"), "amount_paise") == [6400_00]
    assert values(run(plain({}, {"payment_id": "pay_B"}), "--dry-run"), "amount_paise") == [12800_00]
    assert_errors(run(plain({}, {"amount": "5"})), {2: "repeated", 3: "repeated"})
    assert_errors(run(plain({}, {"payment_id": ""})), {2: "repeated", 3: "repeated"})
    assert_errors(run(plain({}, {"email": "dev@example.com"})), {2: "different customers", 3: "different customers"})
    assert_errors(run(plain({}, {"payment_id": "pay_B", "amount": "?"})), {2: "Row 3", 3: "not a sum"})
    assert_errors(run(shopify({"total": "", "financial_status": ""})), {2: "has its total"})
    assert_errors(run(plain({}, {"order_id": "1002"})), {3: "also order 1001's"})


def test_a_rupee_sign_long_after_the_start_of_a_file_is_still_read(run):
    header, first, second = column("amount", ["1", "₹2"]).splitlines()
    content = "\n".join([header, first, *[" " * 9999] * 120, second])

    assert values(run(content, "--dry-run"), "amount_paise") == [100, 200]


def test_a_file_that_is_no_order_file_is_refused_in_one_sentence(run, tmp_path, monkeypatch):
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("orders.csv", plain())
    for content, cause in [
        (b"", "is empty"),
        (plain().splitlines()[0], "no orders"),
        ("Dear finance,\nthe orders follow.", "None of the first 50 rows"),
        (plain().replace("amount", "sum"), "no column amount"),
        (plain().replace("status", "Amount"), "two columns named amount"),
        (plain().replace("asha", '"asha'), "Row 2 is not sound CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)) * 8, "neither CSV nor XLSX"),
        (zipped.getvalue(), "not a sound XLSX"),
        (as_xlsx(files.rows_of("plain"))[:-200], "not a sound XLSX"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(content)

    monkeypatch.setattr(limits, "LARGEST_UNPACKED_BYTES", 1000)
    with pytest.raises(CommandError, match="may unpack to"):
        run(as_xlsx(files.rows_of("plain")))
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(limits.LARGEST_FILE_BYTES + 1)
    for name, cause in (("huge", "100 MB at most"), ("absent", "no such file"), (".", "is a directory")):
        with pytest.raises(CommandError, match=cause):
            call_command("import_orders", "--tenant", "nimbuspay", str(tmp_path / name))


@pytest.mark.parametrize(
    "unusable",
    [
        "1001.0,asha@example.com,2026-06-02,abc,pay_2",
        "'1001,asha@example.com,2026-06-02,abc,pay_2",
        "1001,asha@example.com,2026-06-02,1,200,pay_2",
        "1001,asha@example.com,2026-06-02",
        "1001,asha@example.com,2026-06-02,200,pay_0",
    ],
)
def test_half_an_order_is_never_imported(run, unusable):
    rows = [
        "order_id,email,placed_at,amount,payment_id",
        "1000,meera@example.com,2026-06-01,300,pay_0",
        "1001.0,asha@example.com,2026-06-02,500,pay_1",
        unusable,
    ]

    report = run("\n".join(rows))

    assert values(report, "order_id") == ["1000"]
    assert_errors(report, {3: "Row 4, of the same order", 4: ""})
