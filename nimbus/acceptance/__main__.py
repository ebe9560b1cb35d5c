"""Run by `nimbus acceptance`, in a process whose settings know only a scratch folder."""

import logging
import sys
from functools import partial
from pathlib import Path

import django

django.setup()

from nimbus.acceptance import checks  # noqa: E402 (needs Django to be set up)
from nimbus.management import scratch  # noqa: E402

scratch.check_is_scratch()
logging.getLogger("refunds.payouts").setLevel(logging.ERROR)  # the gateway's faults are staged
sys.exit(0 if checks.run_all(Path(sys.argv[1]), say=partial(print, flush=True)) else 1)
