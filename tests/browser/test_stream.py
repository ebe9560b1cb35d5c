"""The widget's stream of events, and the polling that stands in for it."""

import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests import servers
from tests.browser.test_widget import Widget, merchant_site
from tests.conftest import PRIYA_ASKS, SURESH_ASKS

pytestmark = pytest.mark.slow

ONLY_THE_FIRST_CHUNK = """
    const realFetch = fetch;
    window.fetch = async (url, options) => {
      const response = await realFetch(url, options);
      if (!url.endsWith("/events")) return response;
      let passed = 0;
      const transform = (chunk, onward) => passed++ || onward.enqueue(chunk);
      return new Response(response.body.pipeThrough(new TransformStream({ transform })));
    };
"""


def opened(page, site):
    """A widget with its chat open. `reads` grows each time that it asks for the conversation."""
    widget = Widget(page)
    widget.reads, widget.streams = [], []
    page.on("response", lambda answer: answer.url.endswith("/events") and widget.streams.append(answer.status))
    page.on("request", lambda asked: "/conv_" in asked.url[-25:] and widget.reads.append(asked.url))
    page.goto(site.url)
    page.locator("nimbus-chat").get_by_role("button").first.click()
    return widget


def until(page, condition, what):
    servers.wait_until(lambda: page.wait_for_timeout(50) or condition(), what)


def test_changes_are_pushed_through_an_expired_token_and_a_restart(install, new_page):
    port = servers.free_port()
    with install.serving(port=port) as server, merchant_site(install) as site:
        shop, page = install.shop(), new_page()
        short_lived = shop.token("suresh@example.com", exp=timezone.now() + timedelta(seconds=12))
        site.tokens = [short_lived, shop.token("suresh@example.com")]
        widget = opened(page, site)
        widget.say(SURESH_ASKS)
        page.locator(".card button.primary").click()
        expect(widget.log).to_contain_text("review")
        until(page, lambda: widget.streams.count(200) > 1, "it follows again, with a new token")

        page.wait_for_timeout(1000)
        widget.reads.clear()
        page.wait_for_timeout(6000)  # more than two polls' time
        assert widget.reads == []

        server.send_signal(signal.SIGTERM)
        server.wait()
        assert "timeout graceful shutdown exceeded" not in install.log.read_text()
        with install.serving(port=port):
            shop.staff("finance_lead").approve()

            widget.shows("We have refunded ₹4,27,000")
            widget.shows(SURESH_ASKS)


def test_behind_a_proxy_that_buffers_it_polls(demo, new_page):
    with merchant_site(demo) as site:
        site.tokens, page, held = [demo.shop().token("priya@example.com")], new_page(), []
        page.route("**/events", lambda route: held.append(route))
        widget = opened(page, site)

        widget.say(PRIYA_ASKS)
        page.locator(".card button.primary").click()

        widget.shows("We have refunded ₹6,400")
        widget.shows(PRIYA_ASKS)
        assert (bool(held), widget.streams, demo.shop().paid()) == (True, [], [6_400_00])


def test_a_stream_that_goes_silent_leaves_nobody_waiting(demo, new_page):
    with merchant_site(demo) as site:
        site.tokens, page = [demo.shop().token("priya@example.com")], new_page()
        page.add_init_script(ONLY_THE_FIRST_CHUNK)
        widget = opened(page, site)
        until(page, lambda: widget.streams, "it follows")

        widget.say(PRIYA_ASKS)

        expect(page.locator(".card button.primary")).to_be_visible()


def test_a_confirmation_whose_answer_is_lost_does_not_ask_to_be_tried_again(demo, new_page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    with merchant_site(demo) as site:
        shop, page = demo.shop(), new_page()
        shop.post_order("L-1", 700_00, email="lata@example.com")
        site.tokens = [shop.token("lata@example.com")]
        widget = opened(page, site)
        widget.say("Order L-1 came late. Please refund it.")
        page.route("**/confirmations", lose_the_answer)

        widget.tap("Confirm refund")

        widget.shows("We have refunded ₹700")
        expect(page.get_by_role("alert")).to_have_count(0)
