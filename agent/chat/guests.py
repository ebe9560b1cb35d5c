"""A visitor whom the shop has not signed in.

They get no conversation, no tools and no model, so there is no path from here to an order or a refund. They may
read the policy, and may prove an address with a one-time code.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac

from agent import reading
from agent.chat import identity, limits
from agent.dialogue import masking, phrases
from agent.dialogue.answers import policy_answers
from agent.models import SignInCode, WidgetSettings
from agent.reading import Intent, Reading, Remark
from refunds import notices
from refunds.models import Customer
from refunds.models.orders import STANDARD_TIER
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.errors import Forbidden, NotFound, Refused
from tenants.jobs import outbox

CODE_LIFE = timedelta(minutes=10)
CODE_TRIES = 5

_SMALL_TALK: dict[Remark | None, str] = {
    Remark.GREETING: "greeting",
    Remark.THANKS: "welcome",
    Remark.YES: "all_right",
    Remark.NO: "all_right",
}


@dataclass(frozen=True)
class Answer:
    question: str
    reply: str
    language: str
    needs_identity: bool


def answer(text: str, *, language: str, region: str, visitor: str) -> Answer:
    limits.VISITOR_QUESTIONS.spend(visitor)
    limits.TENANT_QUESTIONS.spend()
    question = masking.clean_text(text)
    said = reading.read(question)
    language = said.language if said.language_is_sure else language
    with translation.override(language):
        if reply := _without_identity(question, said, region):
            return Answer(question, reply, language, needs_identity=False)
        reply = phrases.say("who_are_you" if may_sign_in() else "sign_in_first")
        if said.intent == Intent.POLICY_QUESTION:
            reply = f"{phrases.say('no_clause_for_guest')} {reply}"
        return Answer(question, reply, language, needs_identity=True)


def _without_identity(question: str, said: Reading, region: str) -> str | None:
    """Whatever is not understood is taken to need a sign-in, so that no guest is left stuck."""
    if said.intent == Intent.POLICY_QUESTION:
        return _about_the_policy(question, said.subject, region)
    return phrases.say(_SMALL_TALK[said.remark]) if said.remark in _SMALL_TALK else None


def _about_the_policy(question: str, subject: str, region: str) -> str | None:
    try:
        policy = policy_versions.current(region, STANDARD_TIER)
    except NotFound:
        return None
    matches = documents.search(
        policy_answers.query_for(subject, question), region=region, time_range="current", top_k=2
    ).matches
    return policy_answers.answer(
        policy, subject, question=question, found={chunk.clause: chunk.text for chunk, _ in matches}
    )


def may_sign_in() -> bool:
    """With no mail server a code could reach nobody, except in the demo, whose shop shows the mail."""
    return (settings.NIMBUS_SENDS_MAIL or settings.NIMBUS_DEMO) and WidgetSettings.current().guests_may_sign_in


def send_code(email: str, *, visitor: str) -> SignInCode:
    """Every address gets one, so nothing in the answer can say whether it is a customer's."""
    _check_may_sign_in()
    limits.VISITOR_CODES.spend(visitor)
    limits.ADDRESS_CODES.spend(email)
    limits.TENANT_CODES.spend()
    code = f"{secrets.randbelow(10**6):06}"
    shown, secret = (code, "") if settings.NIMBUS_DEMO else (outbox.HIDDEN, code)
    with transaction.atomic():
        SignInCode.objects.filter(expires_at__lt=timezone.now()).delete()
        claim = SignInCode(tries_left=CODE_TRIES, expires_at=timezone.now() + CODE_LIFE)
        claim.digest = _digest(claim.pk, email, code)
        claim.save(force_insert=True)
        outbox.queue(
            key=f"signin_{claim.digest[:24]}_code",  # staff see keys, and the id is the guest's alone
            to=email,
            subject=phrases.say("code_subject"),
            body=notices.letter("", phrases.say("code_letter", code=shown, life_s=CODE_LIFE.seconds)),
            customer_id=Customer.objects.filter(email=email).values_list("pk", flat=True).first() or "",
            secret=secret,
        )
    return claim


def redeem(code_id: str, *, email: str, code: str) -> str:
    """Return a token for the address. Each statement stands alone, so guesses made at once are all counted."""
    _check_may_sign_in()
    digits = "".join(str(int(character)) for character in code if character.isdecimal())
    claim = SignInCode.objects.filter(pk=code_id, expires_at__gt=timezone.now())
    had_a_try = claim.filter(tries_left__gt=0).update(tries_left=F("tries_left") - 1)
    with transaction.atomic():
        if not had_a_try or not claim.filter(digest=_digest(code_id, email, digits)).delete()[0]:
            raise Refused("code_wrong", phrases.say("wrong_code"))
        customer, _ = Customer.objects.get_or_create(email=email)
        audit.record("customer.signed_in", actor=customer.pk, customer_id=customer.pk)
    return identity.sign_for_guest(email)


def _check_may_sign_in() -> None:
    if not may_sign_in():
        raise Forbidden("no_guest_sign_in", "This shop sends no codes by email. Sign in to the shop instead.")


def _digest(code_id: str, email: str, code: str) -> str:
    return salted_hmac("agent.chat.guests.code", f"{code_id} {email} {code}", algorithm="sha256").hexdigest()
