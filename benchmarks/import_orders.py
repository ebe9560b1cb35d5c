"""Times `nimbus import_orders` on made-up files, as a user runs it: a real process and a fresh SQLite database.

python benchmarks/import_orders.py [--layout plain|shopify] [--xlsx] [ORDERS ...]
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/refunds/imports/samples"
REFUNDED_SHARE = 0.05


def rows(layout: str, orders: int) -> Iterator[list[str]]:
    """A year of orders, two for each customer. A Shopify order has two line items, so two rows of 79 columns."""
    with (SAMPLES / f"{layout}.csv").open(encoding="utf-8", newline="") as sample:
        first, second, *_ = csv.DictReader(sample)
    yield list(first)
    chance, start = random.Random(1), datetime.now(UTC) - timedelta(days=366)
    for n in range(orders):
        email = f"customer{chance.randrange(orders // 2 + 1)}@example.com"
        placed_at = f"{start + timedelta(days=365) * n / orders:%Y-%m-%d %H:%M:%S %z}"
        amount = f"{chance.randrange(100_00, 50_000_00) / 100:.2f}"
        refunded = amount if chance.random() < REFUNDED_SHARE else "0.00"
        if layout == "plain":
            own = {"order_id": f"B{n}", "email": email, "placed_at": placed_at, "payment_id": f"pay_B{n:013}"}
            yield list((first | own | {"amount": amount, "refunded": refunded}).values())
        else:
            own = {"Name": f"#B{n}", "Email": email, "Created at": placed_at}
            yield list((first | own | {"Paid at": placed_at, "Total": amount, "Refunded Amount": refunded}).values())
            yield list((second | own).values())


def write(path: Path, table: Iterator[list[str]]) -> None:
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
        return
    import openpyxl

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in table:
        sheet.append([cell or None for cell in row])
    workbook.save(path)


def nimbus(folder: str, *arguments: str) -> tuple[str, str]:
    """What the command printed, and its wall time, CPU time and peak memory."""
    environment = {"PATH": os.environ["PATH"], "NIMBUS_DATA_DIR": folder, "NIMBUS_EMBEDDINGS": "off"}
    began = time.perf_counter()
    command = [sys.executable, str(ROOT / "manage.py"), *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        printed = run.stdout.read()
        _, status, used = os.wait4(run.pid, 0)
    if status:
        sys.exit(printed)
    peak_mb = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return printed, f"{time.perf_counter() - began:.1f} s | {used.ru_utime + used.ru_stime:.1f} s | {peak_mb:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("orders", type=int, nargs="*", default=[25_000, 50_000, 100_000])
    parser.add_argument("--layout", choices=["plain", "shopify"], default="plain")
    parser.add_argument("--xlsx", action="store_true")
    options = parser.parse_args()
    print("| Orders | File | Run | Wall | CPU | Peak memory |\n| --- | --- | --- | --- | --- | --- |")
    for orders in options.orders:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "orders.xlsx" if options.xlsx else "orders.csv")
            write(path, rows(options.layout, orders))
            nimbus(folder, "load_demo")
            for run, outcome in (("first", "new"), ("again", "unchanged")):
                printed, used = nimbus(folder, "import_orders", "--tenant", "nimbuspay", str(path))
                if f" {orders:,} {outcome}" not in printed:
                    sys.exit(f"Expected {orders:,} {outcome} orders: {printed[-500:]}")
                file = f"{options.layout}{path.suffix}, {path.stat().st_size / 1e6:.0f} MB"
                print(f"| {orders:,} | {file} | {run} | {used} |", flush=True)


if __name__ == "__main__":
    main()
