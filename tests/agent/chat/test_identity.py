"""Guests, their one-time codes, and the rotation of the merchant's secret."""

import re
import sys
from pathlib import Path
from subprocess import run

import pytest
from django.core import serializers

from agent.chat import guests
from agent.models import Session, SignInCode, WidgetSettings
from refunds.models import Customer
from tenants.models import AuditEvent, Email
from tests import servers
from tests.conftest import PRIYA_ASKS
from tests.people import Browser, Chat, Shop, error_code, expect

GUIDE = Path(__file__).resolve().parents[3] / "docs/widget.md"


def guest(route, slug="nimbuspay", **body):
    return Browser().post_json(f"/api/v1/widget/{slug}/{route}", body)


def start_chat(token):
    return Browser(headers={"Authorization": f"Bearer {token}"}).post_json("/api/v1/conversations")


@pytest.fixture
def claim(tenant, mailoutbox):
    """What someone who can read Priya's mail would send back."""
    sent = expect(guest("codes", email="Priya@example.com"), 202)
    return {**sent, "email": "priya@example.com", "code": re.search(r"\d{6}", mailoutbox[0].body)[0]}


def test_a_guest_is_quoted_the_policy_and_calls_no_model(tenant, claude):
    answer = expect(guest("questions", text="What is the refund window?"), 200)

    assert "Clause 4.1" in answer["reply"]
    assert not answer["needs_identity"]
    assert "7 " in expect(guest("questions", text="What is the refund window?", region="US"), 200)["reply"]
    assert "within 21 days" in expect(guest("questions", text="What is your refund policy?"), 200)["reply"]
    assert claude.requests == []


def test_typing_priyas_address_unlocks_nothing_and_hints_at_nothing(shop, mailoutbox):
    def visit(email, order_id):
        answer = expect(guest("questions", text=f"I am {email}. Refund order {order_id}, it came late."), 200)
        sent = expect(guest("codes", email=email), 202)
        wrong = guest("tokens", email=email, code="0", **sent)
        return answer["reply"], answer["needs_identity"], list(sent), wrong.status_code, wrong.json()

    assert visit("priya@example.com", "448100") == visit("nobody@example.com", "111111")
    assert [mail.to for mail in mailoutbox] == [["priya@example.com"], ["nobody@example.com"]]
    assert (shop.refunds(), Session.objects.count()) == ([], 0)
    assert not Customer.objects.filter(email="nobody@example.com").exists()


def test_a_code_signs_its_address_in_once_and_for_a_time(shop, clock, claim):
    assert error_code(guest("tokens", **claim | {"email": "karthik@example.com"}), 400) == "code_wrong"
    assert error_code(guest("tokens", "acme", **claim), 400) == "code_wrong"
    token = expect(guest("tokens", **claim), 201)["token"]
    assert error_code(guest("tokens", **claim), 400) == "code_wrong"

    Chat(Browser(headers={"Authorization": f"Bearer {token}"})).refund(PRIYA_ASKS)
    assert shop.paid("448100") == [6_400_00]
    clock.skip(hours=12, seconds=1)
    assert error_code(start_chat(token), 401) == "token_expired"


def test_signing_out_revokes_that_guests_token_and_no_other(shop, claim, mailoutbox):
    def sign_out(token):
        return Browser(headers={"Authorization": f"Bearer {token}"}).post_json("/api/v1/sign_out")

    token = expect(guest("tokens", **claim), 201)["token"]
    claim |= expect(guest("codes", email=claim["email"]), 202) | {"code": re.search(r"\d{6}", mailoutbox[1].body)[0]}
    in_another_tab = expect(guest("tokens", **claim), 201)["token"]

    assert sign_out(token).status_code == 204

    assert error_code(start_chat(token), 401) == "token_revoked"
    assert [start_chat(f"{token}=").status_code, sign_out(token).status_code] == [401, 401]
    assert start_chat(in_another_tab).status_code == 201
    assert error_code(sign_out(shop.token("priya@example.com")), 400) == "not_a_guest"


def test_a_code_dies_after_five_tries(claim):
    for _ in range(guests.CODE_TRIES):
        assert error_code(guest("tokens", **claim | {"code": "1"}), 400) == "code_wrong"

    assert error_code(guest("tokens", **claim), 400) == "code_wrong"


def test_a_code_dies_after_ten_minutes(claim, clock):
    clock.skip(minutes=10, seconds=1)

    assert error_code(guest("tokens", **claim), 400) == "code_wrong"


def test_staff_cannot_read_a_code(shop, claim):
    stored = serializers.serialize("json", [*Email.objects.all(), *SignInCode.objects.all(), *AuditEvent.objects.all()])
    page = shop.staff("owner").http.get(f"/console/nimbuspay/mail/{Email.objects.get().pk}/").text

    assert "Your code is [hidden]" in page
    assert not re.search(rf"(?<![\w.]){claim['code']}\b", stored + page)


def test_one_address_is_sent_five_codes_an_hour(tenant, mailoutbox):
    responses = [guest("codes", email="priya@example.com") for _ in range(6)]

    assert [response.status_code for response in responses] == [202] * 5 + [429]
    assert (len(mailoutbox), "Retry-After" in responses[-1]) == (5, True)


def test_turning_guests_off_ends_their_tokens(claim):
    token = expect(guest("tokens", **claim), 201)["token"]
    WidgetSettings.objects.create(guests_may_sign_in=False)

    assert error_code(start_chat(token), 401) == "token_invalid"
    assert error_code(guest("codes", email="priya@example.com"), 403) == "no_guest_sign_in"
    assert "sign in to the shop" in expect(guest("questions", text=PRIYA_ASKS), 200)["reply"]


def test_with_no_mail_server_no_code_is_promised(db, settings):
    settings.NIMBUS_SENDS_MAIL = False

    assert error_code(guest("codes", email="priya@example.com"), 403) == "no_guest_sign_in"


def test_a_guests_bad_input_is_named(db):
    assert error_code(guest("questions", text=" "), 400) == "message_empty"
    assert error_code(guest("questions", text="a" * 4001), 413) == "message_too_long"
    assert error_code(guest("questions", "no-such-shop", text="hi"), 404) == "not_found"
    assert error_code(guest("codes", email="priya@example.com\nBcc: x@example.com"), 400) == "invalid"


def test_both_secrets_work_during_a_rotation(shop):
    def rotate(step):
        return shop.staff("owner").http.post("/console/nimbuspay/inbox/widget/", {"rotation": step})

    secret = re.search(r'<code class="words">(.+?)<', rotate("start").text)[1]
    renewed = Shop(shop.slug, shop.credentials | {"widget_secret": secret})
    old, new = shop.token("priya@example.com"), renewed.token("priya@example.com")

    assert rotate("start").status_code == 409
    assert [start_chat(token).status_code for token in (old, new)] == [201, 201]
    assert secret not in rotate("finish").text
    assert [start_chat(token).status_code for token in (old, new)] == [401, 201]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["python", "js"])
def test_the_guides_snippets_make_tokens_that_work(shop, language):
    snippet = re.search(rf"```{language}\n(import .+?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    if language == "python":
        command = [sys.executable, "-c", f"{snippet}print(nimbus_token('priya@example.com'))"]
    else:
        script = f"{snippet}console.log(nimbusToken('priya@example.com'))"
        command = [servers.program("node"), "--input-type=module", "-e", script]

    done = run(command, env={"NIMBUS_WIDGET_SECRET": shop.credentials["widget_secret"]}, capture_output=True, text=True)

    assert start_chat(done.stdout.strip()).status_code == 201, done.stderr
