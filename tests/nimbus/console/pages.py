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


def raise_by_hand(person, order, amount, **more):
    form = {"request_id": "first", "order": order, "amount": amount, "reason": "delay", "why": "They rang us."}
    return post(person, "console:raise", **form | more)


def set_controls(shop, **controls):
    response = post(shop.staff("owner"), "console:change_controls", is_whole="True", **controls)
    assert "HX-Redirect" in response, words(response)
