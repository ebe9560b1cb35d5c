"""A Shopify store's first sync, on the one-process server, which is killed halfway and started again.

The store is the fake, with the rate limit of Shopify Plus. An order has three lines and a parcel.
"""

import argparse
import sys
import time
from typing import Any

import httpx2

from benchmarks import visits
from tests.chaos.stack import OneProcess, Order, exiting_cleanly
from tests.fakes.shopify import FakeShopify, schema
from tests.fakes.shopify.orders import Line, Parcel

POINTS_A_SECOND = 1_000
PAGE = "/console/kettle/settings/shopify/"
MOST_GROWTH_MB = 20
IMPORTED = "SELECT count(*) FROM refunds_order WHERE store_id IS NOT NULL"


def stock(store: FakeShopify, orders: int) -> None:
    for number in range(orders):
        lines = [Line(f"Item {n}", 500_00, discount=50_00, tax=21_43) for n in range(3)]
        about = {"email": f"c{number % 4000}@customers.test", "updated": int(time.time()) - 60 * (orders - number)}
        store.sell(f"#{1001 + number}", lines, shipping=79_00, parcels=[Parcel(lines)], **about)


def measure(orders: int) -> dict[str, Any]:
    schema.load()
    with FakeShopify() as store:
        stock(store, orders)
        store.set_plan(rate=POINTS_A_SECOND)
        env = {"NIMBUS_SHOPIFY_BASE_URL": store.url}
        with OneProcess(visits.logs("backfill"), orders=[Order("kettle", "K-1", 900_00)], **env) as stack:
            with httpx2.Client(
                base_url=stack.url, trust_env=False, cookies={"sessionid": stack.shops["kettle"]["owner"]}
            ) as owner:
                owner.get(PAGE)
                form = store.keys | {"csrfmiddlewaretoken": owner.cookies["csrftoken"]}
                assert owner.post(PAGE, data=form).status_code == 302
            server, began = stack.processes["server"], time.monotonic()
            first = follow(stack, until=orders // 2)
            server.kill()
            server.start()
            server.wait_until_ready()
            second = follow(stack, until=orders)
            [(paise,)] = stack.query("SELECT sum(captured_paise) FROM refunds_payment WHERE reference LIKE 'shopify%'")
        return {
            "orders": orders,
            "seconds": round(time.monotonic() - began),
            "adds_up": paise == sum(order.total for order in store.orders.values()),
            "read_twice": store.operations.count("Order") - orders,
            "throttled": store.throttled,
            "growth_mb": [round(half[-1] - half[len(half) // 10], 1) for half in (first, second)],
            "peak_mb": round(max(first + second)),
        }


def follow(stack: OneProcess, *, until: int) -> list[float]:
    """Resident megabytes, each time that more orders have come in."""
    samples, done, moved_at = [], stack.query(IMPORTED)[0][0], time.monotonic()
    while done < until:
        time.sleep(1)
        before, [(done,)] = done, stack.query(IMPORTED)
        if done > before:
            samples.append(stack.processes["server"].resident_mb)
            moved_at = time.monotonic()
        if done // 1000 > before // 1000:
            print(f"{done:,} orders, {samples[-1]:.0f} MB", flush=True)
        if time.monotonic() - moved_at > 180:
            sys.exit(f"The backfill stopped at {done:,} orders. See {stack.logs}.")
    return samples


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.backfill", description=__doc__)
    parser.add_argument("--orders", type=int, default=10_000, help="in the store (default: 10,000)")
    if not 500 <= (orders := parser.parse_args().orders) <= 100_000:
        parser.error("--orders is from 500 to 100,000")
    with exiting_cleanly():
        figures = measure(orders)
    print("\n".join(f"{name:12}{value}" for name, value in figures.items()))
    visits.write("backfill", figures)
    if figures["throttled"] or not figures["adds_up"] or max(figures["growth_mb"]) > MOST_GROWTH_MB:
        sys.exit("It was throttled, lost an order or grew.")


if __name__ == "__main__":
    main()
