"""Starts Nimbus in production's settings. Django must be set up before `shop` can be imported."""

import os
from pathlib import Path

import django
from cryptography.fernet import Fernet
from django.conf import settings

from benchmarks.peers.contenders import Agent, Services


def start(services: Services) -> Agent:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="nimbus.settings",
        NIMBUS_DATA_DIR=services.folder,
        DATABASE_URL=services.database_url,
        REDIS_URL=services.redis_url,
        NIMBUS_SECRET_KEY=Fernet.generate_key().decode() * 2,
        NIMBUS_VAULT_KEYS=Fernet.generate_key().decode(),
        NIMBUS_BASE_URL="http://127.0.0.1:8000",
        NIMBUS_ANTHROPIC_API_KEY=services.model_key,
        NIMBUS_ANTHROPIC_BASE_URL=services.model_url,
    )
    log = {"class": "logging.FileHandler", "filename": Path(services.folder, "nimbus.log")}
    settings.LOGGING["handlers"]["stderr"] |= log
    django.setup()
    from benchmarks.peers.shop import Shop

    return Shop()
