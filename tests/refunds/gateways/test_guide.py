"""Runs the commands of docs/connect-your-shop.md, as they are written, against a real server."""

import re
import shlex
import subprocess

import httpx2
import pytest

from tests import servers
from tests.installs import ROOT

pytestmark = pytest.mark.slow


def test_the_guide_ends_with_a_shop_that_can_refund(install, fake_servers):
    razorpay, stripe = fake_servers.values()
    for fake in (razorpay, stripe):
        fake.reset()
        install.env[f"NIMBUS_{fake.name.upper()}_BASE_URL"] = fake.url
    razorpay.capture("pay_Nq4c8VtY2mLx0A", 2_499_00)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/connect-your-shop.md").read_text(), re.DOTALL)
    script = "\n".join([f'nimbus() {{ {shlex.join(install.command)} "$@"; }}', *blocks])

    with install.serving():
        shop = install.shop()
        variables = {
            "NIMBUS_URL": install.url,
            "TENANT": "nimbuspay",
            "API_KEY": shop.credentials["api_key"],
            "STRIPE_KEY": stripe.keys["key_secret"],
            "STRIPE_WEBHOOK_SECRET": stripe.keys["webhook_secret"],
            **{f"RAZORPAY_{name.upper()}": value for name, value in razorpay.keys.items()},
            "no_proxy": "127.0.0.1",
        }
        shell = [servers.program("bash"), "-euc", script]
        servers.program("curl")
        done = subprocess.run(shell, env=install.env | variables, cwd=install.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert done.stdout.count("accepted the keys") == 2
        assert (shop.paid("5001"), razorpay.paid()) == ([2_499_00], [])
        assert "5002" in shop.chat("arjun@example.com").say("Order 5002 came late. Please refund it.")

        meera = shop.chat("meera@example.com")
        meera.refund("Order 5001 came very late. Please refund it.")
        meera.wait_to_hear("We have refunded")
        assert razorpay.paid() == [2_499_00]

        razorpay.refunds[0].bank_reference = "74836272611"
        event = razorpay.event(razorpay.refunds[0])
        address = f"{install.url}/webhooks/razorpay/nimbuspay"
        assert httpx2.post(address, content=event, headers=razorpay.sign(event), trust_env=False).status_code == 200
        meera.wait_to_hear("74836272611")
