"""A model that says and calls anything, among customers, staff, shops, gateways and workers that all misbehave.

The long mode is `NIMBUS_HOSTILE_RUNS=500 pytest -q tests/hostile/test_hostile_model.py`. Each run has a seed of its
own, counted up from `NIMBUS_HOSTILE_SEED`, and `-n` shares the runs among processes.
"""

import os

import pytest

from tests.hostile.mischief import Mischief

RUNS = int(os.environ.get("NIMBUS_HOSTILE_RUNS", 1))
FIRST_SEED = int(os.environ.get("NIMBUS_HOSTILE_SEED", 1))
STEPS_A_RUN = 200  # and then those that it takes to calm down


@pytest.fixture(params=range(FIRST_SEED, FIRST_SEED + RUNS), ids="seed{}".format)
def seed(request):
    return request.param


@pytest.fixture
def vendor(seed):
    return "razorpay" if seed % 3 else "stripe"


@pytest.mark.slow
def test_every_promise_holds(world, seed, record_property):
    try:
        Mischief(world, seed).play(STEPS_A_RUN)
    finally:
        record_property("seed", seed)
        record_property("totals", dict(world.record.totals))


@pytest.mark.slow
def test_every_claim_on_goods_comes_to_what_the_oracle_says(goods_run, seed, record_property):
    run = goods_run(seed)
    try:
        run.play(STEPS_A_RUN)
    finally:
        record_property("seed", seed)
        record_property("totals", dict(run.totals))
