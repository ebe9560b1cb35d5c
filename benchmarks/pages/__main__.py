"""Times the console's pages on a scratch PostgreSQL, over a year of history and over a tenth as much.

Each request goes through all the middleware, as a signed-in reviewer, but through no socket. The two sizes take
turns, request by request, so that both meet the same noise. Growth is the ratio of their medians.
"""

import argparse
import json
import math
import multiprocessing
import os
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.pages import install
from tests import servers

LIMIT_MS = 150
MOST_GROWTH = 1.5
WARM_UPS = 2
FEWEST_REFUNDS = 100_000  # a tenth of it still fills the deep pages
FIGURES = Path("build/bench/pages.json")


def measure(refunds: int, samples: int) -> dict[str, Any]:
    sizes = {"tenth": refunds // 10, "full": refunds}
    with tempfile.TemporaryDirectory() as folder, servers.postgres(servers.free_port()) as url:

        def process(database: str) -> ProcessPoolExecutor:
            arguments = (f"{url.rpartition('/')[0]}/{database}", folder)
            return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), install.set_up, arguments)

        print("Writing the seed through the real code", file=sys.stderr)
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("CREATE DATABASE seed")
            with process("seed") as seed:
                seed.submit(install.write_seed).result()
            for name in sizes:
                admin.execute(f'CREATE DATABASE "{name}" TEMPLATE seed')
            with process("tenth") as tenth, process("full") as full:
                growing = [tenth.submit(install.grow, sizes["tenth"]), full.submit(install.grow, sizes["full"])]
                rows = dict(zip(sizes, (job.result() for job in growing), strict=True))
            admin.execute("CHECKPOINT")
            version = admin.info.parameter_status("server_version")
        with process("tenth") as tenth, process("full") as full:
            pages = time_pages({"tenth": tenth, "full": full}, samples)
    machine = {"cores": os.cpu_count(), "load_average": round(os.getloadavg()[0], 1), "postgresql": version}
    return {"samples": samples, "machine": machine, "rows": rows, "pages": pages}


def time_pages(processes: dict[str, ProcessPoolExecutor], samples: int) -> list[dict[str, Any]]:
    pages = []
    while found := [process.submit(install.next_page).result() for process in processes.values()][-1]:
        name, has_goal = found
        times: dict[str, list[float]] = {size: [] for size in processes}
        for _ in range(WARM_UPS + samples):
            for size, process in processes.items():
                times[size].append(process.submit(install.load_page).result())
        tenth, full = (summary(times[size][WARM_UPS:]) for size in ("tenth", "full"))
        growth = round(full["median_ms"] / tenth["median_ms"], 2)
        is_met = full["p95_ms"] < LIMIT_MS and growth <= MOST_GROWTH if has_goal else None
        pages.append({"name": name, "tenth": tenth, "full": full, "growth": growth, "meets_goal": is_met})
        print(f"{name}: p95 {full['p95_ms']:.0f} ms, {growth}×", file=sys.stderr)
    return pages


def summary(times_ms: list[float]) -> dict[str, float]:
    p95_ms = sorted(times_ms)[math.ceil(0.95 * len(times_ms)) - 1]
    return {"median_ms": round(statistics.median(times_ms), 1), "p95_ms": round(p95_ms, 1)}


def print_table(pages: list[dict[str, Any]]) -> None:
    """The views of a page that meet the goals share a row, which holds the worst of each figure."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for page in pages:
        groups.setdefault(page["name"] if page["meets_goal"] is False else page["name"].split(",")[0], []).append(page)
    print("| Page | Views | p95 at a tenth | p95 | Growth | Goal |\n| --- | --- | --- | --- | --- | --- |")
    for name, views in groups.items():
        tenth, full = (max(view[size]["p95_ms"] for view in views) for size in ("tenth", "full"))
        verdicts = {view["meets_goal"] for view in views}
        verdict = "missed" if False in verdicts else "met" if True in verdicts else "none"
        growth = max(view["growth"] for view in views)
        print(f"| {name} | {len(views)} | {tenth:.0f} ms | {full:.0f} ms | {growth:.2f}× | {verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=__doc__)
    parser.add_argument("--refunds", type=int, default=FEWEST_REFUNDS, help="with ten audit events for each")
    parser.add_argument("--samples", type=int, default=30, help="requests for each view, at each size")
    options = parser.parse_args()
    if options.refunds < FEWEST_REFUNDS or options.samples < 1:
        parser.error(f"Ask for at least {FEWEST_REFUNDS:,} refunds and one sample.")
    figures = measure(options.refunds, options.samples)
    FIGURES.parent.mkdir(parents=True, exist_ok=True)
    FIGURES.write_text(json.dumps(figures, indent=2))
    print_table(figures["pages"])
    rows = figures["rows"]["full"]
    print(f"\n{rows['Refund']:,} refunds and {rows['AuditEvent']:,} audit events, multiplied from the demo's month.")
    print(f"Every view is in {FIGURES}.")


if __name__ == "__main__":
    main()
