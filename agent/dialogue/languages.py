"""Which of the four languages a customer is answered in."""

from django.conf import settings
from django.utils import translation

from refunds.models import Customer


def nearest(tag: str) -> str:
    """For a page's language tag: `hi-Latn-IN` is Hinglish, `ta-IN` is Tamil, and `fr` gets English."""
    parts = tag.lower().replace("_", "-").split("-")
    candidates = ("-".join(parts[:2]), parts[0])
    return next((code for code in candidates if code in dict(settings.LANGUAGES)), settings.LANGUAGE_CODE)


def follow(customer: Customer, language: str | None) -> None:
    """Speak it from now on. It is kept on the customer, so that later notices and emails use it too."""
    if language and language != customer.language:
        customer.language = language
        customer.save(update_fields=["language"])
    translation.activate(customer.language)
