from typing import Any

from nimbus.demo import install
from nimbus.management import base


class Command(base.Command):
    help = "Migrate, load the demo data once and write demo.json, without serving."

    def handle(self, **_: Any) -> None:
        install.refuse_in_public()
        self.migrate()
        if not install.path().exists():
            self.stderr.write("Loading the demo…", style_func=str)
        install.load(with_history=True)
        self.stdout.write(f"The demo is loaded. Its logins and keys are in {install.path()}.")
