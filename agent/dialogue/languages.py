"""Which of the four languages a customer is answered in."""

from django.conf import settings

from agent.reading import Reading
from refunds.models import Customer


def nearest(tag: str) -> str:
    """For a page's language tag: `hi-Latn-IN` is Hinglish, `ta-IN` is Tamil, and `fr` gets English."""
    parts = tag.lower().replace("_", "-").split("-")
    candidates = ("-".join(parts[:2]), parts[0])
    return next((code for code in candidates if code in dict(settings.LANGUAGES)), settings.LANGUAGE_CODE)


def after(reading: Reading, current: str) -> str:
    """“ok” and a bare number say nothing of the language, so they change nothing."""
    return reading.language if reading.language_is_sure else current


def follow(customer: Customer, reading: Reading) -> None:
    """It is kept on the customer, so that later notices and emails use it too."""
    if (language := after(reading, customer.language)) != customer.language:
        customer.language = language
        customer.save(update_fields=["language"])
