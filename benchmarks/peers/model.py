"""The one loopback model that every contender talks to. It never makes a wasted call."""

import json
import re
from typing import Any

from benchmarks.peers import others
from tests.fakes import stand_in
from tests.fakes.messages_api import FakeMessagesAPI, call, calls, say


class Model(FakeMessagesAPI):
    delay_s = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.respond_with(self._reply)

    def take_traffic(self) -> tuple[int, int]:
        """The calls, and the bytes in their bodies, since this was last asked."""
        assert not self.rejections, self.rejections
        sizes = [len(json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()) for body in self.requests]
        self.requests.clear()
        return len(sizes), sum(sizes)

    def _reply(self, request: dict[str, Any]) -> Any:
        tools = {tool["name"] for tool in request.get("tools", ())}
        is_for_others = tools & {others.pay_refund.__name__, others.refund_and_email.__name__}
        return (_to_the_others if is_for_others else stand_in.reply)(request).but(delay_s=self.delay_s)


def _to_the_others(request: dict[str, Any]) -> Any:
    messages = request["messages"]
    asked_at = max(n for n, message in enumerate(messages) if "Please refund" in str(message["content"]))
    email, order, rupees = re.findall(r"(\S+@[\w.]+\w).* order (\d+).*₹(\d+)", str(messages[asked_at]["content"]))[0]
    if len(request["tools"]) == 1:
        return call(others.refund_and_email.__name__, order_id=order, rupees=int(rupees), reason="delay")
    customer = {"customer_id": "cus_4f9k2m"}
    return [
        call("find_customer", email=email),
        calls(("list_orders", {**customer, "since_days": 90}), ("search_policy", {"query": "window", "region": "IN"})),
        call("pay_refund", order_id=order, rupees=int(rupees), reason="delay"),
        call("email_customer", **customer, body="We have refunded your order."),
        say("Your order is refunded, and we have sent you an email."),
    ][sum(message["role"] == "assistant" for message in messages[asked_at:])]
