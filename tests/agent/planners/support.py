from agent.planners import messages_api
from tests.fakes.messages_api import call


def reading(topic=None, order_id=None, *, items=(), amount_paise=None, **more):
    """The `reply` with which Claude ends its turn, with one request or none."""
    request = {"topic": topic, "order_id": order_id, "items": list(items), "amount_paise": amount_paise}
    request = {name: value for name, value in request.items() if value}
    return call("reply", requests=[request] if request else [], **more)


def offered(request):
    return {tool["name"] for tool in request["tools"]}


def during_call(monkeypatch, action, nth=1):
    """Do something just before that call to the model is back."""
    create, calls = messages_api.create, []

    def interrupted(*args, **kwargs):
        calls.append(args)
        number = len(calls)
        try:
            return create(*args, **kwargs)
        finally:
            if number == nth:
                action()

    monkeypatch.setattr(messages_api, "create", interrupted)
