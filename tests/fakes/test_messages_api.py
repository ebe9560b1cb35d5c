import json
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import anthropic
import pytest

from tests.fakes.messages_api import FakeMessagesAPI, call, calls, drop_connection, error, garbage, hang, say

HAIKU, SONNET = "claude-haiku-5-5", "claude-sonnet-5-5"
CACHED = {"cache_control": {"type": "ephemeral"}}
HELLO = {"role": "user", "content": "Hello"}
ANSWER = {"role": "assistant", "content": "Yes?"}
NOTE = {"role": "system", "content": "Be brief."}


@pytest.fixture(scope="module")
def server():
    with FakeMessagesAPI() as api, connect(api) as client:
        yield api, client


@pytest.fixture
def api(server):
    server[0].reset()
    return server[0]


@pytest.fixture
def ask(api, server):
    def ask(**changes):
        return server[1].messages.create(**{"model": HAIKU, "max_tokens": 400, "messages": [HELLO]} | changes)

    return ask


def connect(api, key=None):
    return anthropic.Anthropic(base_url=api.url, api_key=key or api.key, max_retries=0)


def text(words, **extra):
    return {"type": "text", "text": words, **extra}


def tool(name="look", *, strict=True, **properties):
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"name": name, "strict": strict, "input_schema": schema}


def echoed(message):
    return {"role": "assistant", "content": [block.to_dict() for block in message.content]}


def used(*ids):
    blocks = [{"type": "tool_use", "id": id, "name": "look", "input": {}} for id in ids]
    return {"role": "assistant", "content": blocks}


def result(id):
    return {"type": "tool_result", "tool_use_id": id, "content": "Seen."}


def user(*blocks):
    return {"role": "user", "content": list(blocks)}


def test_a_tool_round_trip(api, ask):
    api.script(
        calls(("look", {"at": 1}), ("look", {"at": 2})).but(text="Looking."),
        lambda body: say(body["messages"][-1]["content"][0]["content"]),
    )

    first = ask(tools=[tool()])
    results = [result(block.id) for block in first.content[2:]]
    second = ask(tools=[tool()], messages=[HELLO, echoed(first), user(*results, text("Go on."))])

    assert [block.type for block in first.content] == ["thinking", "text", "tool_use", "tool_use"]
    assert (first.stop_reason, first.content[3].input) == ("tool_use", {"at": 2})
    assert (second.stop_reason, second.content[1].text) == ("end_turn", "Seen.")
    assert len(api.requests) == 2
    api.assert_finished()


def test_the_queue_comes_before_the_standing_answer(api, ask):
    api.respond_with(lambda body: say(body["model"]))
    api.script(call("greet", name="Priya"))

    assert ask().content[-1].input == {"name": "Priya"}
    assert ask().content[-1].text == HAIKU


def test_parallel_requests_each_get_a_step(api, ask):
    api.script(*(say(str(number)) for number in range(16)))

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(lambda _: int(ask().content[-1].text), range(16))) == list(range(16))


class TestFinishing:
    def test_a_step_left_over_fails(self, api):
        api.script(say("Unheard."))

        with pytest.raises(AssertionError, match="never asked for"):
            api.assert_finished()

    @pytest.mark.parametrize(("steps", "fault"), [([], "unscripted"), ([lambda body: body["x"]], "KeyError")])
    def test_a_missing_or_broken_step_fails(self, api, ask, steps, fault):
        api.script(*steps)

        with pytest.raises(anthropic.InternalServerError):
            ask()
        with pytest.raises(AssertionError, match=fault):
            api.assert_finished()

    def test_a_closed_fake_answers_no_more(self):
        with FakeMessagesAPI() as api:
            api.respond_with(lambda body: say("Hi."))
            client = connect(api)
            client.messages.create(model=HAIKU, max_tokens=9, messages=[HELLO])

        with client, pytest.raises(anthropic.APIConnectionError):
            client.messages.create(model=HAIKU, max_tokens=9, messages=[HELLO])


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        *(({"extra_body": {name: 1}}, name) for name in ("temperature", "top_p", "top_k")),
        ({"max_tokens": 0}, "max_tokens"),
        ({"output_config": {"effort": "none"}}, "effort"),
        ({"thinking": {"type": "enabled", "budget_tokens": 1024}}, "thinking.type"),
        ({"model": SONNET, "thinking": {"type": "disabled"}}, "thinking.type"),
        ({"model": "claude-sonnet-5-6", "thinking": {"type": "between_tools"}}, "thinking.type"),
        ({"model": SONNET, "tools": [tool()], "tool_choice": {"type": "any"}}, "forced tool use"),
        ({"tools": [tool()], "tool_choice": {"type": "tool", "name": "leap"}}, "no such tool"),
        ({"tools": [tool("look.up")]}, "bad name"),
        ({"tools": [tool(), tool()]}, "unique"),
        ({"tools": [tool(a={"type": "integer", "minimum": 1})]}, "minimum"),
        ({"tools": [tool(a={"type": "array", "items": {"type": "string", "maxLength": 9}})]}, "maxLength"),
        ({"tools": [tool(a={"type": "array", "minItems": 2})]}, "minItems"),
        ({"tools": [tool(a={"type": "object"})]}, "additionalProperties"),
        ({"tools": [tool(a={"type": "string", "anyOf": []})]}, "anyOf beside type"),
        ({"tools": [tool(a={"type": "string", "pattern": "(?!x)"})]}, "look-around"),
        ({"tools": [tool(a={"enum": [[1]]})]}, "not scalar"),
        ({"tools": [tool(a={"$ref": "#"})]}, "recursion"),
        ({"tools": [tool(a={"$ref": "other.json"})]}, "remote"),
        ({"model": "claude-opus-5-6", "tools": [tool(a={"nullable": True})]}, "nullable"),
        ({"tools": [tool(f"t{n}") for n in range(21)]}, "21 strict tools"),
        ({"tools": [tool(**{f"p{n}": {"type": "string"} for n in range(25)})]}, "25 optional"),
        ({"tools": [tool(**{f"p{n}": {"type": ["string", "null"]} for n in range(17)})]}, "17 union"),
        ({"system": [text("Rule.", **CACHED)] * 5}, "at most 4"),
        ({"messages": []}, "at least one"),
        ({"messages": [{"content": "Hello"}]}, "malformed"),
        ({"messages": [user()]}, "non-empty"),
        ({"messages": [user(text(""))]}, "non-empty"),
        ({"messages": [HELLO, ANSWER]}, "prefill"),
        ({"messages": [NOTE, HELLO]}, "system message"),
        ({"messages": [HELLO, NOTE, HELLO]}, "system message"),
        ({"messages": [HELLO, used("a"), HELLO]}, "needs one tool_result"),
        ({"messages": [HELLO, used("a", "b"), user(result("a"))]}, "needs one tool_result"),
        ({"messages": [HELLO, used("a"), user(result("a"), result("a"))]}, "needs one tool_result"),
        ({"messages": [user(result("a"))]}, "needs one tool_result"),
        ({"messages": [HELLO, used("a"), user(text("Here."), result("a"))]}, "must come first"),
    ],
)
def test_what_the_real_api_refuses(api, ask, changes, complaint):
    with pytest.raises(anthropic.BadRequestError, match=complaint):
        ask(**changes)

    assert len(api.rejections) == 1
    with pytest.raises(AssertionError, match=complaint):
        api.assert_finished()


@pytest.mark.parametrize(
    "changes",
    [
        {"model": SONNET, "thinking": {"type": "between_tools"}, "output_config": {"effort": "low"}},
        {"model": SONNET, "tools": [tool()], "tool_choice": {"type": "none"}},
        {"model": "claude-haiku-4-5", "messages": [HELLO, ANSWER]},
        {"tools": [tool()], "tool_choice": {"type": "tool", "name": "look"}},
        {"tools": [tool(strict=False, a={"type": "integer", "minimum": 1})]},
        {"tools": [tool(minimum={"type": "string", "pattern": "^a+$"}, b={"$ref": "#/properties/minimum"})]},
        {"system": [text("Rule.", **CACHED)] * 4},
        {"messages": [HELLO, NOTE, ANSWER, HELLO, NOTE]},
        {"messages": [HELLO, used("a", "b"), user(result("b"), result("a"))], "tools": []},
    ],
)
def test_what_the_real_api_accepts(api, ask, changes):
    api.script(say("Fine."))

    assert ask(**changes).content[-1].text == "Fine."


def test_a_wrong_key_and_an_unknown_model_use_no_step(api, ask):
    api.script(say("Still here."))

    with connect(api, key="wrong") as stranger, pytest.raises(anthropic.AuthenticationError):
        stranger.messages.create(model=HAIKU, max_tokens=9, messages=[HELLO])
    with pytest.raises(anthropic.NotFoundError):
        ask(model="claude-limerick-1")
    assert ask().content[-1].text == "Still here."


class TestThinking:
    @pytest.fixture
    def go_on(self, api, ask):
        api.respond_with(lambda body: say("Yes?"))
        context = {"system": "Be kind.", "tools": [tool()]}
        reply = echoed(ask(**context))
        return lambda first=HELLO, **changes: ask(messages=[first, reply, HELLO], **context | changes)

    @pytest.mark.parametrize("change", [{"system": "Be curt."}, {"tools": []}, {"first": user(text("Hi"))}])
    def test_a_block_is_bound_to_what_came_before(self, go_on, change):
        with pytest.raises(anthropic.BadRequestError, match="bound to a different conversation"):
            go_on(**change)

    @pytest.mark.parametrize(
        "change",
        [
            {"system": [text("Be kind.", **CACHED)], "first": user(text("Hello", **CACHED))},
            {"tools": [dict(reversed(tool().items())) | CACHED]},
            {"tool_choice": {"type": "none"}, "max_tokens": 50},
            {"model": SONNET, "system": "Be curt."},
        ],
    )
    def test_some_changes_are_outside_the_check(self, go_on, change):
        assert go_on(**change).stop_reason == "end_turn"

    def test_a_made_up_signature_is_refused(self, ask):
        forged = {"role": "assistant", "content": [{"type": "thinking", "thinking": "", "signature": "x"}]}

        with pytest.raises(anthropic.BadRequestError, match="invalid signature"):
            ask(messages=[HELLO, forged, HELLO])

    @pytest.mark.parametrize("changes", [{"thinking": {"type": "disabled"}}, {"model": "claude-haiku-4-5"}])
    def test_there_is_no_block_when_it_is_off(self, api, ask, changes):
        api.script(say("Hi."))

        assert [block.type for block in ask(**changes).content] == ["text"]


class TestStopping:
    @pytest.mark.parametrize("stop_reason", get_args(anthropic.types.StopReason))
    def test_every_reason_can_be_produced(self, api, ask, stop_reason):
        api.script(call("look").but(stop_reason=stop_reason))

        assert ask().stop_reason == stop_reason

    def test_a_reply_that_does_not_fit_is_cut_at_max_tokens(self, api, ask):
        api.script(say("word " * 500), call("look", at="word " * 500))

        said, called = ask(), ask()

        assert {(message.stop_reason, message.usage.output_tokens) for message in (said, called)} == {
            ("max_tokens", 400)
        }
        assert (len(said.content[-1].text), called.content[-1].input) == (1520, {})

    def test_a_reply_can_be_cut_off_before_any_text(self, api, ask):
        api.script(say("").but(stop_reason="max_tokens"))

        message = ask()

        assert ([block.type for block in message.content], message.usage.output_tokens) == (["thinking"], 400)

    def test_sending_a_paused_turn_back_is_no_prefill(self, api, ask):
        api.script(say("One moment.").but(stop_reason="pause_turn"), say("Done."))

        assert ask(messages=[HELLO, echoed(ask())]).content[-1].text == "Done."


class TestUsage:
    LONG = [text("rule " * 800, **CACHED)]

    @pytest.fixture
    def usage(self, api, ask):
        api.respond_with(lambda body: say("Hi."))
        return lambda **changes: ask(**changes).usage

    def test_four_bytes_make_a_token(self, usage):
        assert usage(system="a" * 404).input_tokens - usage(system="aaaa").input_tokens == 100

    def test_scripted_counts_are_exact(self, api, usage):
        api.script(say("Hi.").but(input_tokens=80_001, output_tokens=4_001))

        counts = usage(system=self.LONG)

        assert (counts.input_tokens, counts.output_tokens) == (80_001, 4_001)
        assert counts.cache_creation_input_tokens is None

    def test_a_prefix_is_written_and_then_read(self, usage):
        first, second = usage(system=self.LONG), usage(system=self.LONG, tool_choice={"type": "none"})

        assert first.cache_creation_input_tokens == second.cache_read_input_tokens > 1000
        assert first.cache_read_input_tokens == second.cache_creation_input_tokens == 0
        assert first.input_tokens == second.input_tokens < 20

    @pytest.mark.parametrize("change", [{"model": SONNET}, {"tools": [tool()]}])
    def test_another_model_or_tool_loses_the_prefix(self, usage, change):
        usage(system=self.LONG)

        assert usage(system=self.LONG, **change).cache_read_input_tokens == 0

    def test_a_short_prefix_goes_uncached(self, usage):
        assert usage(system=[text("Rule.", **CACHED)]).cache_creation_input_tokens == 0

    def test_a_top_level_marker_follows_the_conversation(self, usage):
        context = {"system": "rule " * 800, "cache_control": {"type": "ephemeral", "ttl": "1h"}}

        first, second = usage(**context), usage(**context, messages=[HELLO, ANSWER, HELLO])

        assert second.cache_read_input_tokens == first.cache_creation.ephemeral_1h_input_tokens > 1000
        assert 0 < second.cache_creation_input_tokens < 50


class TestFailures:
    @pytest.mark.parametrize(
        ("step", "exception"),
        [
            (error(400), anthropic.BadRequestError),
            (error(401), anthropic.AuthenticationError),
            (error(402), anthropic.PaymentRequiredError),
            (error(403), anthropic.PermissionDeniedError),
            (error(404), anthropic.NotFoundError),
            (error(413), anthropic.ContentTooLargeError),
            (error(429), anthropic.RateLimitError),
            (error(500), anthropic.InternalServerError),
            (error(529), anthropic.OverloadedError),
            (drop_connection(), anthropic.APIConnectionError),
            (garbage(), json.JSONDecodeError),
        ],
    )
    def test_a_scripted_failure_raises_and_the_next_call_works(self, api, ask, step, exception):
        api.script(step, say("Back."))

        with pytest.raises(exception):
            ask()
        assert ask().content[-1].text == "Back."
        api.assert_finished()

    def test_an_error_carries_its_code_and_its_wait(self, api, ask):
        api.script(error(429, retry_after=7, error_code="slow_down"))

        with pytest.raises(anthropic.RateLimitError) as raised:
            ask()

        assert (raised.value.type, raised.value.error_code) == ("rate_limit_error", "slow_down")
        assert raised.value.response.headers["retry-after"] == "7"

    @pytest.mark.parametrize("step", [hang(600), say("Too late.").but(delay_s=600)])
    def test_a_slow_answer_times_out(self, step):
        with FakeMessagesAPI() as api, connect(api) as client:
            api.script(step)

            with pytest.raises(anthropic.APITimeoutError):
                client.messages.create(model=HAIKU, max_tokens=9, messages=[HELLO], timeout=0.05)
