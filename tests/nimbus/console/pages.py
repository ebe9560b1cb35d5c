"""Reading and posting console pages as htmx does."""

import html
import re

from django.urls import reverse

HTMX = {"HX-Request": "true"}
HOSTILE = '=SUM(1,2) <script>alert("x")</script> {{ 7|add:7 }} தமிழ் ₹'


def url(name, *args, slug="nimbuspay"):
    return reverse(name, args=[slug, *args])


def words(response, status=200):
    """What a reader sees."""
    assert response.status_code == status, response.content.decode()
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())
    return re.sub(r" ([.,:])", r"\1", text)


def read(person, name, *args, **query):
    return words(person.http.get(url(name, *args), query))


def post(person, name, *args, **data):
    return person.http.post(url(name, *args), data, headers=HTMX)


def follow(person, response):
    return words(person.http.get(response["HX-Redirect"]))


def download(person, name, **query):
    response = person.http.get(url(name), query)
    assert response.streaming
    return b"".join(response.streaming_content)


def hidden(name, response):
    found = re.search(rf'name="{name}" value="([^"]*)"', response.content.decode())
    return found[1] if found else ""


def shown(response):
    """The outcome that the page's form carries."""
    return hidden("foretold", response)


def raise_by_hand(person, order, amount, **more):
    form = {"request_id": "first", "order": order, "amount": amount, "reason": "delay", "why": "They rang us."} | more
    preview = person.http.get(url("console:preview_refund"), form)
    carried = {name: hidden(name, preview) for name in ("foretold", "foretold_paise")}
    return post(person, "console:raise", **carried | form)


def proposal_seen_by(person):
    return hidden("proposal", person.http.get(url("console:controls")))


def set_controls(shop, **controls):
    """With the director's approval, if that is needed."""
    owner = shop.staff("owner")
    response = post(owner, "console:change_controls", is_whole="True", **controls)
    assert "HX-Redirect" in response, words(response)
    if not controls.get("requires_totp") and (proposal := proposal_seen_by(owner)):
        response = post(shop.staff("finance_director"), "console:decide_controls", proposal=proposal, action="approve")
        assert "HX-Redirect" in response, words(response)
