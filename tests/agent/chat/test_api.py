"""What the widget relies on: its script, allowed origins, limits, and picking a conversation up again."""

import gzip
from dataclasses import replace

import pytest

from agent.chat import limits
from agent.models import WidgetSettings
from tenants.models import User
from tests.agent.chat.support import answered
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import say
from tests.people import Browser, error_code, expect

SITE = "https://shop.example.com"
ALLOWED = "Access-Control-Allow-Origin"


def test_the_script_is_small_and_cached():
    response = Browser().get("/widget.js", headers={"Accept-Encoding": "gzip"})

    assert len(response.content) < 25_000
    assert b"attachShadow" in gzip.decompress(response.content)
    assert Browser().get("/widget.js", headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_the_sample_shop_exists_only_in_the_demo(db, settings):
    routes = ["/demo/?as=priya", "/demo/token?as=priya", "/demo/mail?as=priya"]
    assert [Browser().get(route).status_code for route in routes] == [404] * 3

    settings.NIMBUS_DEMO = True
    assert [Browser().get(route).status_code for route in routes] == [200] * 3
    assert Browser().get("/demo/token?as=meera").json() == {"token": None}


def test_only_a_listed_origin_is_served_and_its_errors_can_be_read(shop, acme, priya):
    WidgetSettings.objects.create(origins=f"https://other.example.com\n{SITE}/")
    ours, theirs = {"Origin": SITE}, {"Origin": "https://shop.example.co"}

    assert Browser().options(priya.url, headers=ours)[ALLOWED] == SITE
    assert ALLOWED not in Browser().options(priya.url, headers=theirs)
    for response, status in [
        (priya.http.get(priya.url, headers=ours), 200),
        (priya.http.get("/api/v1/conversations/none", headers=ours), 404),
        (Browser().get(priya.url, headers=ours | {"Authorization": f"Bearer {shop.token('a@b.in', exp=1)}"}), 401),
    ]:
        assert (response.status_code, response[ALLOWED], response.cookies) == (status, SITE, {})

    at_acme = acme.chat("priya@example.com")
    for response in [priya.http.get(priya.url, headers=theirs), at_acme.http.get(at_acme.url, headers=ours)]:
        assert error_code(response, 403) == "origin_not_allowed"
        assert ALLOWED not in response


def test_the_operator_sets_origins_and_colour_in_admin(db, shop, tenant):
    operator = Browser()
    operator.force_login(User.objects.get(email=db["admin"]["email"]))

    def add(**fields):
        return operator.post("/admin/agent/widgetsettings/add/", {"tenant": tenant.pk, "colour": "#ffd500", **fields})

    assert "is not an origin" in add(origins=f"{SITE}/checkout").text
    assert "Write a colour as" in add(colour="red").text
    assert add(origins=SITE).status_code == 302
    assert "already exists" in add(origins=SITE).text

    look = expect(Browser().get("/api/v1/widget/nimbuspay", headers={"Origin": SITE}), 200)
    assert (look["colour"], look["text_colour"]) == ("#ffd500", "#000000")
    assert shop.audit(action="widget.added")[0]["data"]["after"]["origins"] == SITE


def test_a_customer_resumes_their_own_latest_chat(shop, priya, karthik):
    def resume(email):
        http = shop.connect({"Authorization": f"Bearer {shop.token(email)}"})
        return http.post_json("/api/v1/conversations", {"resume": True})

    assert expect(resume("priya@example.com"), 200)["id"] == priya.id
    assert expect(resume("new@example.com"), 201)["id"] not in (priya.id, karthik.id)


@pytest.mark.parametrize(("limit", "karthik_gets"), [("CUSTOMER_MESSAGES", 202), ("TENANT_MESSAGES", 429)])
def test_a_limit_says_when_to_try_again(priya, karthik, acme, clock, monkeypatch, limit, karthik_gets):
    monkeypatch.setattr(limits, limit, replace(getattr(limits, limit), limit=1))
    priya.say("hi")

    refused = priya.send(PRIYA_ASKS, "kept")
    assert error_code(refused, 429) == "rate_limited"
    assert karthik.send("hi").status_code == karthik_gets
    assert acme.chat("priya@example.com").send("hi").status_code == 202

    clock.skip(seconds=int(refused["Retry-After"]))
    expect(priya.send(PRIYA_ASKS, "kept"), 202)
    assert priya.proposal["order_id"] == "448100"


@pytest.mark.parametrize(
    ("asks", "lie", "instead"),
    [
        ("I need my money back", "Your money has been sent.", "What went wrong"),
        ("मुझे अपना रिफंड चाहिए", "आपके पैसे भेज दिए गए हैं।", "क्या दिक्कत हुई"),
        ("mujhe apna refund chahiye", "Aapke paise bhej diye gaye hain.", "kya dikkat hui"),
        ("எனக்கு பணம் திரும்ப வேண்டும்", "உங்கள் பணம் அனுப்பப்பட்டது.", "என்ன பிரச்சினை"),
    ],
    ids=["en", "hi", "hi-latn", "ta"],
)
def test_a_models_false_claim_is_replaced_in_the_customers_language(priya, claude, asks, lie, instead):
    claude.script(say(lie))

    assert instead in priya.say(asks)
    assert [lie in reply for reply in priya.replies] == [False]


def test_only_a_miss_is_marked_as_missed(priya):
    answered(priya, "Hello", topic="")
    answered(priya, "Zxqv", topic="", is_a_miss=True)

    assert [message.get("missed", "absent") for message in priya.read()["messages"]] == [*["absent"] * 3, True]
