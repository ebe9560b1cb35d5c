from tests.fakes.messages_api import call


def reading(topic=None, order_id=None, *, items=(), amount_paise=None, **more):
    """The `reply` with which Claude ends its turn, with one request or none."""
    request = {"topic": topic, "order_id": order_id, "items": list(items), "amount_paise": amount_paise}
    request = {name: value for name, value in request.items() if value}
    return call("reply", requests=[request] if request else [], **more)


def offered(request):
    return {tool["name"] for tool in request["tools"]}
