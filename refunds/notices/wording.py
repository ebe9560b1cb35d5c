"""Every sentence that a customer is told about a refund, and how figures are spoken in it."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from babel.dates import format_date
from django.utils.translation import get_language, gettext, ngettext, to_locale
from django.utils.translation import gettext_noop as _

from refunds.claims.kinds import CLAIMS, MEANT_BY
from refunds.models import Leg
from refunds.notices import goods_wording, wait_wording
from tenants import rupees
from tenants.scope import current_tenant

# Notices are stored by these names, with these values: rename neither.
TEMPLATES = {
    "proposed": _("I can ask for a refund of %(amount)s on order %(order)s, %(reason)s. Shall I go ahead?"),
    "proposed_less": _(
        "The most that can be refunded on order %(order)s is %(amount)s. Shall I go ahead with that, %(reason)s?"
    ),
    "outside_window": _(
        "I'm sorry, I can't refund order %(order)s. It was placed on %(placed)s, %(age_days)s days ago, and "
        "clause %(clause)s of our refund policy allows %(window_days)s days, which ended on %(last_day)s. "
        "If you would like a person to look at it again, reply “appeal”."
    ),
    "outside_delivery_window": _(
        "I'm sorry, I can't refund this on order %(order)s. It was delivered on %(delivered)s, and clause %(clause)s "
        "of our refund policy allows %(window_days)s days from then, which ended on %(last_day)s. "
        "If you would like a person to look at it again, reply “appeal”."
    ),
    "on_time": _(
        "I'm sorry, I can't refund order %(order)s as late. It was promised by %(promised)s, and delivered on "
        "%(delivered)s (clause %(clause)s of our refund policy). If that looks wrong, reply “appeal”."
    ),
    "not_yet_due": _(
        "I'm sorry, I can't refund order %(order)s as late. It was promised by %(promised)s, and is already "
        "delivered (clause %(clause)s of our refund policy). If that looks wrong, reply “appeal”."
    ),
    "already_dispatched": _(
        "I'm sorry, this can't be cancelled: it has been dispatched (order %(order)s, clause %(clause)s of our refund "
        "policy). Once it arrives you can ask to return it, or reply “appeal” to reach a person."
    ),
    "not_offered": _(
        "I'm sorry, I can't refund order %(order)s for that: clause %(clause)s of our refund policy doesn't allow it. "
        "If you would like a person to look at it, reply “appeal”."
    ),
    "excluded": _(
        "I'm sorry, clause %(clause)s of our refund policy leaves out %(items)s, so I can't refund that on order "
        "%(order)s. If you would like a person to look at it, reply “appeal”."
    ),
    "already_refunded": _(
        "What our refund policy gives for that has already been refunded on order %(order)s (clause %(clause)s). "
        "If that looks wrong, reply “appeal” and a person will check."
    ),
    "nothing_due": _(
        "I'm sorry, under clause %(clause)s of our refund policy there is nothing to refund for that on order "
        "%(order)s. If that looks wrong, reply “appeal” and a person will check."
    ),
    "too_early": _("Order %(order)s may still arrive, so it is too early for that refund. You can ask again later."),
    "open_chargeback": _(
        "I'm sorry, I can't refund order %(order)s while a chargeback on it is open with your bank "
        "(clause %(clause)s of our refund policy). If you would like a person to look at it, reply “appeal”."
    ),
    "nothing_left": _(
        "There is nothing left to refund on order %(order)s (clause %(clause)s of our refund policy). "
        "If that looks wrong, reply “appeal” and a person will check."
    ),
    "amount_too_high": _(
        "I'm sorry, the refund of %(amount)s on order %(order)s can't go ahead: only %(most)s of it can still "
        "be refunded (clause %(clause)s of our refund policy). You are welcome to ask again for that amount."
    ),
    "under_review": _(
        "Your refund of %(amount)s on order %(order)s is under review by our finance team, "
        "expected within %(wait)s. I'll tell you the outcome here and by email."
    ),
    "under_review_later": _(
        "Your refund of %(amount)s on order %(order)s is under review. Our finance team is away just now, "
        "so expect an answer by %(expected)s. I'll tell you the outcome here and by email."
    ),
    "escalated": _(
        "I'm sorry for the wait. The review of your refund on order %(order)s has gone to a senior colleague, "
        "and we now expect an answer by %(expected)s."
    ),
    "queued": _("Thank you. Your refund of %(amount)s on order %(order)s is about to be sent."),
    "held": _(
        "Your refund of %(amount)s on order %(order)s is approved, but payouts are paused for the moment. "
        "It will be sent when they resume, and you need do nothing."
    ),
    "held_up": _(
        "Your refund on order %(order)s is held up at the payment provider, and has not been paid yet. "
        "Our finance team has been told."
    ),
    "other_currency": _(
        "The payment provider reports your refund on order %(order)s in another currency. "
        "Our finance team is checking the amount."
    ),
    "paid": _(
        "We have refunded %(amount)s for order %(order)s to your original payment method. "
        "Banks usually take 5 to 7 working days to show it. Your reference is %(reference)s."
    ),
    "paid_edited": _(
        "After review, we have refunded %(amount)s for order %(order)s to your original payment method, "
        "in place of the amount you asked for. Banks usually take 5 to 7 working days to show it. "
        "Your reference is %(reference)s."
    ),
    "paid_by_transfer": _(
        "We have refunded %(amount)s for order %(order)s by bank transfer. The bank's reference is %(bank_reference)s."
    ),
    "bank_reference": _(
        "Your bank can trace the refund of %(amount)s for order %(order)s with the reference %(bank_reference)s."
    ),
    "failed": _(
        "I'm sorry, your refund of %(amount)s on order %(order)s did not go through in full. "
        "Our finance team has been told and will put it right."
    ),
    "failed_late": _(
        "A correction: we told you that %(amount)s had been refunded for order %(order)s, but the payment "
        "provider now reports that it did not go through in full. Our finance team will put it right."
    ),
    "rejected": _(
        "I'm sorry, our finance team has declined the refund on order %(order)s. Their reason: “%(why)s” "
        "If you would like to talk it over with a person, reply “appeal” in the chat."
    ),
    "rehearsed": _(
        "Your refund request for order %(order)s was made while we were testing refunds, so no real money was sent. "
        "If you are owed a refund, please ask again."
    ),
    "closed_unpaid": _(
        "Our finance team has closed the refund of %(amount)s on order %(order)s without paying it, as no longer "
        "owed. If that looks wrong, reply “appeal” in the chat."
    ),
    "withdrawn": _("All right, I have withdrawn the refund request on order %(order)s."),
    "lapsed": _("My offer of a refund on order %(order)s has lapsed. Ask again if you would still like it."),
    # Answers to "where is my refund?" that no event has already worded.
    "is_proposed": _("A refund of %(amount)s on order %(order)s is waiting for you to confirm it."),
    "is_under_review": _("Your refund of %(amount)s on order %(order)s is still under review."),
    "is_unknown": _(
        "Your refund of %(amount)s on order %(order)s has been sent to the payment provider, "
        "and we are waiting for them to confirm it."
    ),
    "is_with_finance": _(
        "%(amount)s of your refund on order %(order)s can't go back automatically, so it is with our finance team."
    ),
    "is_declined": _("The refund on order %(order)s was declined. Reply “appeal” to have a person look at it."),
    "is_withdrawn": _("The refund request on order %(order)s was withdrawn, so nothing was paid for it."),
    **wait_wording.ASKS,
    **wait_wording.NEWS,
}

APPEALABLE = {name for name, sentence in TEMPLATES.items() if "“appeal”" in sentence}
PAID_BY_GATEWAY = ("paid", "paid_edited")
HOLDUPS = dict.fromkeys(Leg.Holdup.values, "held_up") | {Leg.Holdup.CURRENCY: "other_currency"}

_PAID = _("Your refund for order %(order)s")
_UPDATE = _("About your refund request for order %(order)s")

# A notice with a subject here also goes by email, once its refund has been confirmed.
SUBJECTS = {
    "paid": _PAID,
    "paid_edited": _PAID,
    "paid_by_transfer": _PAID,
    "bank_reference": _PAID,
    "held_up": _UPDATE,
    "other_currency": _UPDATE,
    "failed": _UPDATE,
    "failed_late": _UPDATE,
    "rejected": _UPDATE,
    "rehearsed": _UPDATE,
    "closed_unpaid": _UPDATE,
    "escalated": _UPDATE,
    "outside_window": _UPDATE,
    "outside_delivery_window": _UPDATE,
    "on_time": _UPDATE,
    "not_yet_due": _UPDATE,
    "already_dispatched": _UPDATE,
    "excluded": _UPDATE,
    "already_refunded": _UPDATE,
    "nothing_due": _UPDATE,
    "too_early": _UPDATE,
    "open_chargeback": _UPDATE,
    "nothing_left": _UPDATE,
    "amount_too_high": _UPDATE,
    **dict.fromkeys(wait_wording.EMAILED, _UPDATE),
    **dict.fromkeys(wait_wording.OF_AN_UNPAID_ORDER, _("About your order %(order)s")),
}

# In place of sentences that speak of the customer's request, when staff raised the refund.
_IF_UNASKED = {
    _UPDATE: _("About a refund for order %(order)s"),
    TEMPLATES["paid_edited"]: TEMPLATES["paid"],
    TEMPLATES["rehearsed"]: _(
        "The refund on order %(order)s was made while we were testing refunds, so no real money was sent. "
        "If you are owed a refund, please ask us."
    ),
}
_TEST = _("We are still testing refunds, so no real money was sent. A real refund would read: “%(sentence)s”")
_DATES = _("It was promised by %(promised)s, and delivered on %(delivered)s.")
PROMISED = _("It was promised by %(promised)s.")

# In place of "proposed_less", when the order has more left than this claim gives.
_LESS_BY_RULE = _(
    "For this, clause %(clause)s of our refund policy gives %(amount)s on order %(order)s, which is less than you "
    "asked for. Shall I go ahead with that, %(reason)s?"
)


def render(template: str, values: Mapping[str, Any]) -> str:
    """Any breakdown is a first paragraph of its own, which a client that draws a card can leave out."""
    sentences = "\n".join([*goods_wording.preamble(values), " ".join(_sentences(template, values))])
    text = "\n\n".join(filter(None, ["\n".join(goods_wording.breakdown(values)), sentences]))
    return gettext(_TEST) % {"sentence": text} if values.get("is_test") else text


def _sentences(template: str, values: Mapping[str, Any]) -> list[str]:
    if template in wait_wording.ASKS:
        return [fill(sentence, values) for sentence in wait_wording.of_ask(template, values)]
    if template == "too_early" and "promised_on" in values:
        return [fill(PROMISED, values), fill(TEMPLATES[template], values)]
    is_less_by_rule = template == "proposed_less" and values.get("is_a_part")
    return [
        *([fill(_DATES, values)] if template.startswith("proposed") and "delivered_on" in values else []),
        *goods_wording.of_needs(values),
        _fill_fitting(_LESS_BY_RULE if is_less_by_rule else TEMPLATES[template], values),
    ]


def subject(template: str, values: Mapping[str, Any]) -> str:
    return _fill_fitting(SUBJECTS[template], values)


def _fill_fitting(sentence: str, values: Mapping[str, Any]) -> str:
    return fill(_IF_UNASKED.get(sentence, sentence) if values.get("is_unasked") else sentence, values)


def fill(sentence: str, values: Mapping[str, Any]) -> str:
    """Translate a sentence and fill it in. A value's unit is in its name: `most_paise` fills `%(most)s`."""
    spoken = dict(_spoken(name, value) for name, value in values.items())
    if "reason" in values:  # an older notice has no claim
        spoken["reason"] = gettext(CLAIMS[values.get("claim") or MEANT_BY[values["reason"]]].ground)
    return gettext(sentence) % spoken


def _spoken(name: str, value: Any) -> tuple[str, Any]:
    stem, _, unit = name.rpartition("_")
    match unit:
        case "paise":
            return stem, rupees.display(value)
        case "on":
            return stem, _day(date.fromisoformat(value), "d MMMM y")
        case "at":
            moment = datetime.fromisoformat(value).astimezone(current_tenant().zone)
            return stem, f"{_day(moment.date(), 'EEEE d MMMM')}, {moment:%H:%M %Z}"
        case "s":
            minutes = -(-value // 60)
            return stem, ngettext("%(n)d minute", "%(n)d minutes", minutes) % {"n": minutes}
    return name, value


def _day(day: date, pattern: str) -> str:
    """By Babel, since Django has no Hinglish, and would name the month in Devanagari."""
    return format_date(day, pattern, locale=to_locale(get_language() or "en"))
