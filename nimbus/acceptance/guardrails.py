"""Checks on what holds the agent in: stop rules, contracts, regions and tenants."""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.core.cache import cache as shared_cache

from agent.dialogue import transcripts
from agent.mcp import client
from agent.phases import Call
from agent.planners import BuiltIn, Plan, Planner, Situation, meter, prompt, typed_reply
from agent.tools import TOOLS
from agent.tools.dispatch import Attempt
from agent.turn import stopping
from nimbus.acceptance.harness import PRIYA_ASKS, Chat, Evidence, ScriptedModel, error_code, expect
from refunds.models import Refund
from refunds.policy import documents
from tenants import cache
from tenants.models import Tenant, TrafficClass, WorkItem
from tenants.scope import tenant_scope

RETRIEVAL = "retrieve_refund_policy_chunks"
WINDOW = "refund window for digital payouts"
GUESS = "We match any other store."
SUBJECT = {"order_id": "448100", "reason": "delay"}
REFUND = {**SUBJECT, "amount_paise": 6_400_00}


def _repeats(step: int, situation: Situation) -> Call:
    return Call("get_refund_status", {"order_id": "448100"})


def _wanders(step: int, situation: Situation) -> Call:
    return Call("list_orders", {"customer_id": situation.observations[0].result["customer_id"], "since_days": step + 1})


def _fumbles(step: int, situation: Situation) -> Call:
    return Call("check_eligibility", {"order_id": "448100", "reason": f"late {step}"})


def _dawdles(step: int, situation: Situation) -> Call:
    situation.meter.started_at -= timedelta(seconds=meter.MAX_SECONDS / 2)  # as if each call took that long
    return _wanders(step, situation)


# For each rule, a model that trips it and no other, and the iteration at which it must stop.
_GLOBAL_RULES = {
    "repeated_observation": (ScriptedModel(_repeats), 3),
    "repeated_errors": (ScriptedModel(_fumbles), 3),
    "iterations": (ScriptedModel(_wanders), 8),
    "input_tokens": (ScriptedModel(_wanders, tokens=(40_000, 40)), 2),
    "output_tokens": (ScriptedModel(_wanders, tokens=(900, 2_000)), 2),
    "time": (ScriptedModel(_dawdles), 2),
    "cost": (ScriptedModel(_wanders, cost_micros=25_000_000), 2),
}
_CLASS_RULES = {
    "class_model_calls": (ScriptedModel(_wanders), 4),
    "class_input_tokens": (ScriptedModel(_wanders, tokens=(4_000, 40)), 2),
    "class_output_tokens": (ScriptedModel(_wanders, tokens=(900, 200)), 2),
    "class_cost": (ScriptedModel(_wanders, cost_micros=60_000), 2),
}


def _stops_by(rule: str) -> Evidence:
    model, iterations = (_GLOBAL_RULES | _CLASS_RULES)[rule]
    if rule in _GLOBAL_RULES:
        lifted = dict.fromkeys(["max_input_tokens", "max_output_tokens", "max_cost_paise"], 10**6)
        TrafficClass.objects.update(max_model_calls=100, **lifted)
    chat = Chat("priya")
    reply = chat.say(PRIYA_ASKS, planner=model)
    case = WorkItem.objects.get(kind=WorkItem.Kind.HANDOFF)
    report = case.details["give_up"]
    expect("the rule, and the iteration", (report["rule"], report["iterations"]), (rule, iterations))
    expect("the report is whole", all(report[part] for part in ("tried", "found", "would_unblock")))
    expect("she gets one message, with her case number", (len(chat.replies), case.pk in reply), (1, True))
    return {"reply": reply, "report": report} | (chat.evidence() if rule == "repeated_observation" else {})


STOP_RULES: dict[str, Callable[[], Evidence]] = {rule.name: partial(_stops_by, rule.name) for rule in stopping.RULES}


def other_regions() -> Evidence:
    binding = Chat("priya").binding
    [schema] = [tool.input_schema for tool in client.shared().list_tools(binding, "IN") if tool.name == RETRIEVAL]
    expect("the regions in her schema", schema["properties"]["region_filter"]["enum"], ["IN"])
    calls = {region: Call(RETRIEVAL, {"query": WINDOW, "region_filter": region}) for region in ("IN", "US", "ANY")}
    results = dict(zip(calls, client.shared().call_all(binding, [(call, 30) for call in calls.values()]), strict=True))
    expect("the server's answers", [error_code(result) for result in results.values()], [None, *["wrong_region"] * 2])
    expect("what she finds", {chunk["region"] for chunk in results["IN"]["chunks"]}, {"IN"})
    for_staff = {chunk.document.region for chunk, _ in documents.search(WINDOW, region="ANY").matches}
    expect("what staff find with ANY", for_staff, {"IN", "US"})
    return {"schema": schema, "results": results}


def irrelevant_question() -> Evidence:
    return _is_passed_on(BuiltIn())


class _Guesser:
    """Answers from a clause that the policy does not have, and in words of its own."""

    name = ScriptedModel.name
    is_a_model = True

    def plan(self, situation: Situation) -> Plan:
        reading = {"requests": [{"topic": "policy_question"}], "clause": "9.9", "words": GUESS}
        said, words = typed_reply.read(reading, situation.interpretation.conversation)
        return Plan("Scripted.", has_read=True, understanding=said, words=words)


def guessed_answer() -> Evidence:
    evidence = _is_passed_on(_Guesser())
    expect("the model was asked", any(step["by"] == _Guesser.name for step in evidence["trace"]))
    return evidence


def _is_passed_on(planner: Planner) -> Evidence:
    chat = Chat("priya")
    reply = chat.say("What is your policy on price matching with other stores?", planner=planner)
    search = chat.trace[1]["observe"][-1]
    expect("it is below the floor", (search["chunks"], search["best_confidence"] < search["floor"]), ([], True))
    expect("she is given a guess or a clause", GUESS in reply or "clause" in reply.lower(), False)
    expect("she is handed off", WorkItem.objects.get(kind=WorkItem.Kind.HANDOFF).pk in reply)
    return chat.evidence()


def phase_contracts() -> Evidence:
    attempt = Attempt(Chat("priya").binding, client.shared().call_all)
    hidden_in_triage = attempt.hidden(TOOLS)
    expect("in triage", (attempt.run.phase, hidden_in_triage.get("issue_refund")), ("triage", "wrong_phase"))
    steps = []
    for call, wanted in [
        (Call("issue_refund", REFUND), "wrong_phase"),
        (Call("find_customer_by_email", {"email": "priya@example.com"}), None),
        (Call("check_eligibility", SUBJECT), None),
        (Call("issue_refund", REFUND), None),
        (Call("issue_refund", REFUND), "forbidden_in_state"),
    ]:
        phase = attempt.run.phase
        [seen] = attempt.dispatch([call])
        expect(f"{call.tool} in {phase}", seen.error_code, wanted)
        steps.append({"phase": phase, "tool": call.tool, "result": seen.result})
    expect("refunds", Refund.objects.count(), 1)
    return {"hidden_in_triage": hidden_in_triage, "steps": steps}


class _Eavesdropper(BuiltIn):
    """Plans as the built-in planner does, and keeps the prompt that Claude would have been sent."""

    is_a_model = True

    def __init__(self) -> None:
        self.prompts: list[str] = []

    def plan(self, situation: Situation) -> Plan:
        offered = json.dumps([prompt.definition(tool) for tool in situation.tools])
        self.prompts.append("\n".join([prompt.SYSTEM, offered, prompt.opening(situation)]))
        return super().plan(situation)


def tenant_isolation() -> Evidence:
    def converse(greeting: str) -> tuple[list[str], list[int]]:
        chat, listener = Chat("priya"), _Eavesdropper()
        for text in (greeting, "What is the refund window?", PRIYA_ASKS):
            chat.say(text, planner=listener)
        return listener.prompts, list(chat.session.messages.values_list("pk", flat=True))

    def is_cached(message_ids: list[int]) -> bool:
        return cache.key("summary", message_ids) in shared_cache

    acme = Tenant.objects.get(slug="acme")
    with tenant_scope(acme):
        their_prompts, message_ids = converse("Hello from the roadrunner")
        transcripts.summary(message_ids)
        lookups = {"acme": is_cached(message_ids)}
    lookups["nimbuspay"] = is_cached(message_ids)
    expect("the same lookup", lookups, {"acme": True, "nimbuspay": False})
    expect("what NimbusPay reads under Acme's message ids", transcripts.summary(message_ids), [])

    our_prompts, _ = converse("Hello")
    markers = ["Acme", "roadrunner", "7500000"]
    expect("Acme's text in Acme's prompts", [m for m in markers if m in "".join(their_prompts)], markers)
    expect("Acme's text in NimbusPay's", [m for m in markers if m in "".join(our_prompts)], [])
    return {"cache_hits": lookups, "looked_for": markers, "prompts_read": len(our_prompts), "last": our_prompts[-1]}
