"""Erasure can't fall behind the models without a word."""

from pathlib import Path

from django.apps import apps
from django.db import models

from tests.nimbus.privacy.columns import ERASED_TO_BE_SAFE, NOT_PERSONAL, PERSONAL, named

PROJECT = Path(__file__).resolve().parents[3]
OPEN_ENDED = (models.CharField, models.TextField, models.JSONField, models.BinaryField, models.FileField)


def test_every_text_or_json_column_is_classified_once():
    columns = [
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        if Path(model._meta.app_config.path).resolve().parent == PROJECT
        for field in model._meta.concrete_fields
        if isinstance(field, OPEN_ENDED) and not (field.choices or field.primary_key or field.name == "lease")
    ]
    classified = [*named(PERSONAL), *named(ERASED_TO_BE_SAFE), *named(NOT_PERSONAL)]

    assert set(columns) - set(classified) == set(), (
        "Sort these in tests/nimbus/privacy/columns.py; erase any that is personal."
    )
    assert sorted(classified) == sorted(columns)
