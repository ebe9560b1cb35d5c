"""Every sentence is in every catalog, with the same placeholders, and the compiled files are not stale."""

import gettext
import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[3]
KEYWORDS = {"_": None, "gettext": None, "ngettext": (1, 2)}
SOURCES = {"agent": ["agent/**/*.py"], "refunds": ["refunds/**/*.py", "templates/refunds/emails/*.txt"]}

every_catalog = pytest.mark.parametrize(
    ("package", "locale"), [(package, locale) for package in SOURCES for locale in ("hi", "hi_Latn", "ta")]
)


def sentences_of(package):
    for path in (path for pattern in SOURCES[package] for path in ROOT.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".txt":
            source = "\n".join(line.strip() for line in templatize(source).splitlines())
        if "gettext" in source:
            yield from (found[1] for found in extract("python", io.BytesIO(source.encode()), KEYWORDS))


def catalog(package, locale):
    with (ROOT / package / "locale" / locale / "LC_MESSAGES/django.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def placeholders(sentence):
    return sorted(re.findall(r"%(?:\(\w+\)\w)?", sentence))


@every_catalog
def test_every_sentence_is_translated_with_the_same_placeholders(package, locale):
    translations = catalog(package, locale)

    assert set(translations) == set(sentences_of(package))
    for english, translated in translations.items():
        pairs = zip(english, translated, strict=True) if isinstance(english, tuple) else [(english, translated)]
        assert all(form and placeholders(form) == placeholders(source) for source, form in pairs), english


@every_catalog
def test_the_compiled_catalog_matches_its_source(package, locale):
    with (ROOT / package / "locale" / locale / "LC_MESSAGES/django.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)

    for english, translated in catalog(package, locale).items():
        is_plural = isinstance(english, tuple)
        found = tuple(compiled.ngettext(*english, n) for n in (1, 2)) if is_plural else compiled.gettext(english)
        assert found == translated, "Run `django-admin compilemessages`."
