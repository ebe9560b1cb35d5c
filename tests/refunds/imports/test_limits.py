"""A small file can stand for millions of cells. It is refused before they are made."""

import io
import subprocess
import sys
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from refunds.imports import limits
from tests.installs import ROOT
from tests.refunds.imports.files import as_xlsx, plain
from tests.refunds.imports.test_uploads import START, page

READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from refunds.imports import tables
from tenants.errors import TooLarge
for path in sys.argv[1:]:
    try:
        with open(path, "rb") as file:
            for table in tables.tables_in(file):
                for row in table.rows:
                    pass
        print("Read.")
    except TooLarge as refusal:
        print(refusal.message)
"""


def workbook_of(rows):
    sheet = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>{}</sheetData></worksheet>'
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx([]))) as empty, zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as full:
        for name in empty.namelist():
            full.writestr(name, sheet.format(rows) if name.endswith("sheet1.xml") else empty.read(name))
    return content.getvalue()


def cell_on_each_row(column, rows):
    return workbook_of("".join(f'<row r="{n}"><c r="{column}{n}"><v>1</v></c></row>' for n in range(1, rows)))


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_vast_tables_are_refused_within_a_gigabyte_and_ten_seconds_of_cpu(tmp_path):
    cases = [
        (workbook_of(f"<row>{'<c/>' * 6_000_000}</row>"), "1,000 columns"),
        (cell_on_each_row("XFD", 50_000), "1,000 columns"),
        (cell_on_each_row("ALL", 50_000), "20,000,000 cells"),
        (workbook_of(f"<row>{'<c/>' * 1_000}</row>" * 6_000), "100 times its size"),
        (workbook_of(f"<row><c><is>{'<r/>' * 6_000_000}</is></c></row>"), "formatting"),
        (b"," * 500_000, "1,000 columns"),
        (b"," * 20_000_000, "1,000,000 characters"),
    ]
    paths = [tmp_path / str(index) for index in range(len(cases))]
    for path, (content, _) in zip(paths, cases, strict=True):
        path.write_bytes(content)

    done = subprocess.run([sys.executable, "-c", READ_UNDER_A_CAP, *paths], cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    for said, (_, limit) in zip(done.stdout.splitlines(), cases, strict=True):
        assert limit in said


def test_the_page_names_the_limit_and_another_tenants_import_goes_on(lead, acme):
    wide = lead.http.post(START, {"file": SimpleUploadedFile("orders.xlsx", cell_on_each_row("XFD", 3))})
    theirs, file = acme.staff("finance_lead"), SimpleUploadedFile("orders.csv", plain().encode())
    sound = theirs.http.post(START.replace("nimbuspay", "acme"), {"file": file})

    assert "1,000 columns at most" in page(lead, wide.url)
    assert "Import 1 order" in page(theirs, sound.url)


def test_the_last_column_allowed_is_read(run):
    header, row = (line.split(",") for line in plain().splitlines())
    padding = [None] * (limits.LAST_COLUMN - len(header))

    assert len(run(as_xlsx([padding + header, padding + row]), "--dry-run")["orders"]) == 1
    with pytest.raises(CommandError, match="1,000 columns"):
        run(as_xlsx([[None, *padding, *header]]))


def test_one_rupee_sign_in_a_short_file_with_no_bom_is_read(run):
    content = (
        'order_id,email,placed_at,amount,payment_id\nB7,dev@example.com,2026-06-02,"₹2,000.00",pay_Dev00000000007\n'
    )

    assert [order["amount_paise"] for order in run(content, "--dry-run")["orders"]] == [2000_00]
