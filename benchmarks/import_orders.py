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
ITEMS, PRODUCTS = 3, 5_000
MOMENT = "%Y-%m-%d %H:%M:%S %z"


def rows(layout: str, orders: int) -> Iterator[list[str]]:
    """A year of orders, two for each customer. A Shopify order has three items, so three rows of 79 columns."""
    with (SAMPLES / f"{layout}.csv").open(encoding="utf-8", newline="") as sample:
        first, second, *_ = csv.DictReader(sample)
    yield list(first)
    chance, start = random.Random(1), datetime.now(UTC) - timedelta(days=366)
    prices = [chance.randrange(100, 5_000) * 100 for _ in range(PRODUCTS)]
    for n in range(orders):
        customer, placed = chance.randrange(orders // 2 + 1), start + timedelta(days=365) * n / orders
        email, placed_at = f"customer{customer}@example.com", f"{placed:{MOMENT}}"
        units = {product: chance.randint(1, 3) for product in chance.sample(range(PRODUCTS), ITEMS)}
        listed = sum(prices[product] * quantity for product, quantity in units.items())
        discount, shipping = chance.choice([0, listed // 10]), chance.choice([0, 79_00])
        tax = (listed - discount) * 18 // 100
        amount = rupees(listed - discount + shipping + tax)
        refunded = amount if chance.random() < REFUNDED_SHARE else "0.00"
        if layout == "plain":
            own = {"order_id": f"B{n}", "email": email, "placed_at": placed_at, "payment_id": f"pay_B{n:013}"}
            yield list((first | own | {"amount": amount, "refunded": refunded}).values())
            continue
        sums = {"Subtotal": listed - discount, "Discount Amount": discount, "Shipping": shipping, "Taxes": tax}
        of_order = {heading: rupees(paise) for heading, paise in sums.items()} | {
            "Total": amount,
            "Refunded Amount": refunded,
            "Paid at": placed_at,
            "Fulfilled at": f"{placed + timedelta(hours=20):{MOMENT}}",
            "Billing Name": f"Customer {customer}",
            "Id": str(6_000_000_000_000 + n),
            "Payment Reference": f"r{n:020}.1",
        }
        for place, (product, quantity) in enumerate(units.items()):
            own = {"Name": f"#B{n}", "Email": email, "Created at": placed_at, "Lineitem quantity": str(quantity)}
            own |= {"Lineitem name": f"Cotton kurta {product} - Blue / M", "Lineitem sku": f"KU-{product}-M"}
            own |= {"Lineitem price": rupees(prices[product]), "Lineitem discount": "0.00", "Lineitem taxable": "true"}
            yield list(((second if place else first | of_order) | own).values())


def rupees(paise: int) -> str:
    return f"{paise // 100}.{paise % 100:02}"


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
                if f" {orders:,} {outcome}" not in printed or "Note on row" in printed:
                    sys.exit(f"Expected {orders:,} {outcome} orders and no notes: {printed[-500:]}")
                file = f"{options.layout}{path.suffix}, {path.stat().st_size / 1e6:.0f} MB"
                print(f"| {orders:,} | {file} | {run} | {used} |", flush=True)


if __name__ == "__main__":
    main()
