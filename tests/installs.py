"""Nimbus as a user runs it: real processes, a data folder of its own, the real clock and real HTTP."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2

from tests import people, servers

ROOT = Path(__file__).resolve().parent.parent


class Install:
    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **env):
        self.folder, self.command = Path(folder), list(command)
        self.env = {**os.environ, "NIMBUS_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "nimbus.settings", **env}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling afresh would add seconds to every start
        self.log = self.folder / "server.log"
        self.url = None

    def run(self, *args, input=None, **env):
        return subprocess.run(
            [*self.command, *map(str, args)],
            input=input or "",
            env=self.env | env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=180,
        )

    def json(self, *args, **options):
        done = self.run(*args, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    @contextmanager
    def serving(self, command="demo", port=None, **env):
        port = port or servers.free_port()
        self.url = f"http://127.0.0.1:{port}"
        arguments = [*self.command, command, "--port", str(port)]
        with (
            self.log.open("w") as log,
            servers.running(arguments, env=self.env | env, cwd=self.folder, stdout=log, stderr=log) as process,
        ):
            servers.wait_until(lambda: "Nimbus is" in self.log.read_text() or process.poll() is not None, "it serves")
            assert process.poll() is None, self.log.read_text()
            yield process
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    @property
    def demo(self):
        return json.loads((self.folder / "demo.json").read_text())

    def shop(self, slug="nimbuspay"):
        return LiveShop(self.url, slug, self.demo["tenants"][slug])


class LiveBrowser(httpx2.Client):
    def get(self, path, params=None):
        return super().get(path, params=params or None)

    def post_json(self, path, body=None):
        token = self.cookies.get("csrftoken", "")
        return self.post(path, json=body or {}, headers={"X-CSRFToken": token})


class LiveShop(people.Shop):
    def __init__(self, url, slug, credentials):
        self.url = url
        super().__init__(slug, credentials)

    def connect(self, headers):
        return LiveBrowser(base_url=self.url, headers=headers, timeout=60, trust_env=False)

    def chat(self, email="meera@example.com"):
        return LiveChat(self.connect({"Authorization": f"Bearer {self.token(email)}"}))

    def staff(self, role):
        return LiveStaff(self.connect({}), self.slug, **self.credentials["staff"][role])


class LiveChat(people.Chat):
    def say(self, text):
        people.expect(self.send(text), 202)
        servers.wait_until(lambda: not self.read()["busy"], "the agent has answered")
        return self.last_reply

    def wait_to_hear(self, words):
        servers.wait_until(lambda: any(words in reply for reply in self.replies), f"the customer is told “{words}”")


class LiveStaff(people.Staff):
    def __init__(self, http, slug, email, password):
        self.http, self.email, self.url = http, email, f"/api/v1/tenants/{slug}/approvals"
        http.get("/accounts/login/")
        form = {"login": email, "password": password, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        assert http.post("/accounts/login/", data=form).status_code == 302
