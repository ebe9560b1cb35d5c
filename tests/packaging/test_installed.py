"""Installs Nimbus into an empty environment, outside the checkout. It downloads packages: see `make test-install`."""

import os
import re
import subprocess
import sys

import pytest

from tests.conftest import PRIYA_ASKS
from tests.installs import ROOT, Install

pytestmark = pytest.mark.packaging


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_demo_serves_its_pages_and_refunds_priya(environment, tmp_path, monkeypatch, source):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    subprocess.run([environment / "pip", "uninstall", "--quiet", "--yes", "nimbus"], check=True)
    subprocess.run([environment / "pip", "install", "--quiet", "-c", ROOT / "requirements.txt", package], check=True)
    install = Install(tmp_path, command=[os.fspath(environment / "nimbus")])

    with install.serving():
        shop = install.shop()
        priya = shop.chat("priya@example.com")
        priya.refund(PRIYA_ASKS)
        priya.wait_to_hear("We have refunded ₹6,400")
        assert shop.paid("448100") == [6_400_00]

        browser = shop.staff("finance_lead").http
        for path in ["/healthz", "/widget.js", "/demo/", "/console/nimbuspay/", "/api/docs", "/api/v1/openapi.json"]:
            page = browser.request("GET", path, follow_redirects=True)
            assert page.status_code == 200, path
            for asset in re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text):
                assert browser.get(asset).status_code == 200, asset
