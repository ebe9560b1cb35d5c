import os
import time
from collections import Counter

import pytest

from tests.fakes.razorpay import FakeRazorpay
from tests.fakes.stripe import FakeStripe
from tests.hostile.banks import Banks
from tests.hostile.goods.run import Run
from tests.hostile.stage import Stage
from tests.hostile.world import World
from tests.refunds.gateways.support import set_gateway

IS_LONG = "NIMBUS_HOSTILE_RUNS" in os.environ
RUNS_A_REPORT = 10


@pytest.fixture
def vendor():
    return "razorpay"


@pytest.fixture
def world(vendor, shop, acme, claude, gateway, clock, mailoutbox, settings, monkeypatch):
    settings.SESSION_COOKIE_AGE = 10**8  # nobody signs in again, however many days pass
    with {"razorpay": FakeRazorpay, "stripe": FakeStripe}[vendor]() as fake:
        setattr(settings, f"NIMBUS_{vendor.upper()}_BASE_URL", fake.url)
        set_gateway(vendor, fake.keys)
        stage = Stage(monkeypatch, banks=Banks(fake, gateway), api=claude, clock=clock, mailbox=mailoutbox)
        yield World(stage, {"nimbuspay": shop, "acme": acme})
    claude.reset()


@pytest.fixture
def goods_run(shop, claude, clock, broker, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    yield lambda seed: Run(shop, claude=claude, clock=clock, broker=broker, seed=seed)
    claude.reset()


class Tally:
    """Adds up what the runs did, in however many processes."""

    def __init__(self, config):
        self.config, self.totals, self.runs, self.failed, self.began = config, Counter(), 0, [], time.monotonic()

    @property
    def steps(self):
        return sum(count for name, count in self.totals.items() if name.startswith("step/"))

    def pytest_runtest_logreport(self, report):
        if report.when != "call" or "totals" not in (facts := dict(report.user_properties)):
            return
        self.totals.update(facts["totals"])
        self.runs += 1
        self.failed += [facts["seed"]] * report.failed
        if self.runs % RUNS_A_REPORT == 0:
            self.config.get_terminal_writer().line(
                f" {self.runs:,} runs, {self.steps:,} steps, {self.totals['refunds paid']:,} refunds paid, "
                f"{len(self.failed)} failed, {time.monotonic() - self.began:,.0f} s"
            )

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.section(f"{self.steps:,} steps in {self.runs:,} runs, of which {len(self.failed)} failed")
        for name, count in sorted(self.totals.items(), key=lambda item: (not item[0].startswith("step/"), item[0])):
            terminalreporter.line(f"{count:9,}  {name.replace('step/', 'steps by ')}")
        for seed in self.failed:
            terminalreporter.line(f"To replay: NIMBUS_HOSTILE_RUNS=1 NIMBUS_HOSTILE_SEED={seed} pytest {_THE_RUNS}")


_THE_RUNS = "tests/hostile/test_hostile_model.py"


def pytest_configure(config):
    if IS_LONG and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Tally(config))
