"""Settings for the tests: a scratch folder, nothing from the environment, and tasks that run as they are sent."""

import atexit
import os
import shutil
import tempfile

from tests.servers import free_port

KEPT = {"NIMBUS_EMBEDDINGS", "NIMBUS_TEST_DATABASE", "NIMBUS_HOSTILE_RUNS", "NIMBUS_HOSTILE_SEED"}
for name in list(os.environ):
    is_ours = name.startswith(("NIMBUS_", "ANTHROPIC_")) or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    if is_ours and name not in KEPT:
        del os.environ[name]

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # every core already has a process of tests
os.environ["NIMBUS_DATA_DIR"] = tempfile.mkdtemp(prefix="nimbus-test-")
atexit.register(shutil.rmtree, os.environ["NIMBUS_DATA_DIR"], ignore_errors=True)
for vendor in ("ANTHROPIC", "RAZORPAY", "STRIPE", "SHOPIFY", "SLACK"):  # never the real one, even by mistake
    os.environ[f"NIMBUS_{vendor}_BASE_URL"] = f"http://127.0.0.1:{free_port()}"

from nimbus.settings import *  # noqa: E402, F403
from nimbus.settings import DATABASES  # noqa: E402

if os.environ.get("NIMBUS_TEST_DATABASE") == "postgres":  # the `database` fixture starts the server
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.postgresql",
        "HOST": "127.0.0.1",
        "PORT": free_port(),
        "USER": "postgres",
        "NAME": "postgres",
    }
else:
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
NIMBUS_SENDS_MAIL = True  # to pytest-django's in-memory mail server
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
