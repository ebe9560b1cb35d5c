"""Think, act, observe, check. The planner proposes each step, and code decides what comes of it."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from agent import tools
from agent.dialogue import phrases, transcripts
from agent.dialogue.answers import policy_answers, summaries
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.understanding import Understanding
from agent.mcp import client, resources
from agent.models import Turn
from agent.phases import Call
from agent.planners import BuiltIn, Plan, Planner, PlannerUnavailable, Situation, builtin, own_words
from agent.planners.meter import Meter
from agent.planners.scratchpad import Scratchpad
from agent.reading import Topic
from agent.tools import refund_requests
from agent.tools.dispatch import Attempt, contracts
from agent.tools.observations import RETRIEVAL, Observation
from agent.turn import bursts, labels, outcomes, routing, stopping, traces
from agent.turn.outcomes import Folded, ForAPerson, HandedOff, Ineligible, Outcome, ReachedLedger, Replied, Stopped
from agent.turn.stopping import Rule
from tenants.jobs import leases
from tenants.models import TrafficClass
from tenants.scope import current_tenant
from tenants.spend import prices

ByRule = Callable[[Turn, Interpretation], Outcome | None]


class Loop:
    def __init__(
        self,
        turn: Turn,
        interpretation: Interpretation,
        planner: Planner,
        *,
        by_rule: ByRule,
        unsaved: list[traces.Step],
    ) -> None:
        """`by_rule` ends a turn that needs no tool. It is tried once a model has read the message, or failed to.

        Steps gather in `unsaved` until a model is called, or a step follows a write. The caller saves the rest.
        """
        self._unsaved, self._must_write = unsaved, False
        self.turn, self.interpretation, self.planner, self._by_rule = turn, interpretation, planner, by_rule
        self.reader = planner  # whose reading of the message stands
        self.customer = turn.session.customer
        self.scratchpad = Scratchpad.restore(turn.session.scratchpad)
        self.meter = Meter(routing.route(interpretation))
        self.tools = client.shared()
        binding = labels.binding(turn, interpretation)
        self.attempt = Attempt(binding, self.tools.call_all, seconds_left=self.meter.seconds_left)
        self._citation_rules = self._words = ""
        self._has_just_looked = False  # for a newer message
        self._recent_messages: list[tuple[str, str]] = []
        self._step_began = time.monotonic()

    def run(self) -> Outcome:
        if not self._read_the_records():
            return self._stop(stopping.REQUIRED_READ_FAILED)
        if self.planner.is_a_model:
            self._prepare_for_a_model()
        while not (rule := stopping.first_fired(self.meter)):
            if outcome := self._step():
                return self._with_own_words(outcome)
        return self._stop(rule)

    def _step(self) -> Outcome | None:
        listed = self.tools.list_tools(self.attempt.binding, self.customer.region)
        hidden = self.attempt.hidden(tool.name for tool in listed)
        if self.planner.is_a_model and labels.leaves_only_reading(self.interpretation):
            hidden = dict.fromkeys((tool.name for tool in listed), "only_reading") | hidden
        offered = [tool for tool in listed if tool.name not in hidden]
        by = self.planner.name if self.planner is self.reader else traces.CODE
        names = [tool.name for tool in offered]
        step = traces.Step(by=by, phase=self.attempt.run.phase, offered=names, hidden=hidden, think="", check="")
        if self.planner.is_a_model or self._must_write:
            self._write_steps()
        try:
            plan = self.planner.plan(self._situation(offered))
        except PlannerUnavailable as cause:
            return self._give_way(step, think=str(cause)) or self._fall_back(step, think=str(cause))

        self._count(plan, step)
        has_just_looked, self._has_just_looked = self._has_just_looked, False
        if not has_just_looked and (folded := self._give_way(step, think=plan.think)):
            return folded
        if plan.is_unusable or (plan.calls and not offered):
            return self._fall_back(step, think=plan.think)
        if plan.has_read:
            return self._take_reading(plan, step)
        if plan.reply:
            step.act = [{"reply": plan.reply.text}]
            self._note(step, think=plan.think, check="The reply is a template.")
            return Replied(plan.reply, author=self.reader.name)
        return self._act(plan, step)

    def _give_way(self, step: traces.Step, *, think: str) -> Folded | None:
        if not bursts.of(self.turn).has_grown():
            return None
        self._note(step, think=think, check="Another message has come, and the next turn answers both.")
        return Folded()

    def _act(self, plan: Plan, step: traces.Step) -> Outcome | None:
        seen = self._dispatch(plan.calls)
        self.meter.steps.append(seen)
        self._note(step, think=plan.think, check=_verdict(seen), seen=seen)
        self._promote()
        outcome = outcomes.after_step(seen, self.turn, self.interpretation)
        if isinstance(outcome, ForAPerson):
            return self._pass_on(outcome)
        return self._record_denial(outcome) if isinstance(outcome, Ineligible) else outcome

    def _take_reading(self, plan: Plan, step: traces.Step) -> Outcome | None:
        """From here the state says what is next, just as it does after the local reader."""
        self._words, said = plan.words, plan.understanding
        self._has_just_looked = True  # and nothing is waited for until the next step has its plan
        step.act = [{"read_as": _described(said), "words": plan.words}]
        self.meter.steps.append([])
        if said:
            self.interpretation = labels.read_by_a_model(said, local=self.interpretation)
            as_read = {"claim_as_read": self.interpretation.state.claim_as_read}
            self.attempt.binding = self.attempt.binding.model_copy(update=as_read)
        self.planner, self.meter.tariff = BuiltIn(), None
        self._note(step, think=plan.think, check="The dialogue state takes it from here.")
        return self._by_rule(self.turn, self.interpretation)

    def _fall_back(self, step: traces.Step, *, think: str) -> Outcome | None:
        self.planner = self.reader = BuiltIn()
        self.meter.tariff = None
        self._note(step, think=think, check="The built-in planner takes over.")
        return self._by_rule(self.turn, self.interpretation)

    def _with_own_words(self, outcome: Outcome) -> Outcome:
        if not self._words or isinstance(outcome, Folded):
            return outcome
        step = traces.Step(phase=self.attempt.run.phase, think="Check the model's own words.", check="")
        # Beside a card, a yes to the model's question would confirm the refund.
        if not (isinstance(outcome, Replied) and outcome.reply.takes_own_words) or outcome.card:
            self._note(step, think=step.think, check="They are dropped: a decision or a status stands alone.")
            return outcome
        self._write_steps()
        verdict = own_words.check(self._words, self.interpretation.conversation, self.reader, self.meter)
        step.cost_micros = verdict.cost_micros
        self.meter.cost_micros += verdict.cost_micros
        check = f"They are dropped: {verdict.objection}." if verdict.objection else "They passed both checks."
        self._note(step, think=step.think, check=check)
        return outcome if verdict.objection else replace(outcome, own_words=self._words)

    def _pass_on(self, asked: ForAPerson) -> HandedOff | None:
        call = Call("hand_off", {"summary": summaries.of_claim(self.interpretation, asked.order, asked.claim)})
        [seen] = self._by_code("The policy leaves this claim to a person.", call)
        if not seen.ok:
            return None
        return outcomes.handed_off(seen.result["case_id"], phrases.say("for_a_person"), asked.order)

    def _record_denial(self, asked: Ineligible) -> Outcome | None:
        refund = refund_requests.deny(self.turn, asked.order, claim=asked.claim, amount_paise=asked.amount_paise)
        return ReachedLedger(refund.pk) if refund else None

    def _read_the_records(self) -> bool:
        """The lookup, then the reads that depend only on it, all at once. Retrieved text is optional."""
        [found] = self._by_code(
            "Identify the customer.", Call("find_customer_by_email", {"email": self.customer.email})
        )
        if not found.ok:
            return False
        who = found.result
        reads = [
            Call("list_orders", {"customer_id": who["customer_id"]}),
            Call("get_refund_policy", {"region": who["region"], "tier": who["tier"]}),
        ]
        is_involved = self.meter.traffic_class.name == TrafficClass.Name.MULTI_STEP
        if self.interpretation.said.topic == Topic.POLICY_QUESTION or is_involved:
            query = policy_answers.query_for(
                self.interpretation.said.subject if not is_involved else "", self.interpretation.conversation.text
            )
            reads.append(Call(RETRIEVAL, {"query": query, "region_filter": who["region"], "top_k": 2}))
        return all(seen.ok or seen.tool == RETRIEVAL for seen in self._by_code("Read the records at once.", *reads))

    def _prepare_for_a_model(self) -> None:
        self.meter.tariff = prices.tariff(self.meter.traffic_class.model)
        uri = resources.policy_uri(current_tenant().slug, self.customer.tier, self.customer.region)
        self._citation_rules = self.tools.citation_rules(self.attempt.binding, uri)
        self._recent_messages = transcripts.recent(
            self.turn.session, first_unanswered_id=self.interpretation.conversation.first_message_id
        )
        if not labels.leaves_only_reading(self.interpretation) and (
            check := builtin.eligibility_check(self.interpretation)
        ):
            self._by_code("The request seems clear, so check it ahead.", check)

    def _promote(self) -> None:
        if self.meter.tariff and (traffic_class := routing.promoted(self.meter.traffic_class)):
            self.meter.traffic_class, self.meter.tariff = traffic_class, prices.tariff(traffic_class.model)

    def _situation(self, offered: Sequence) -> Situation:
        return Situation(
            interpretation=self.interpretation,
            recent_messages=self._recent_messages,
            scratchpad=self.scratchpad,
            observations=self.attempt.observations,
            tools=offered,
            citation_rules=self._citation_rules,
            meter=self.meter,
        )

    def _by_code(self, think: str, *calls: Call) -> list[Observation]:
        step = traces.Step(phase=self.attempt.run.phase, think=think, check="")
        step.hidden = self.attempt.hidden(contracts().tools) if step.phase == "triage" else {}
        seen = self._dispatch(calls, by_code=True)
        self._note(step, think=think, check=_verdict(seen), seen=seen)
        return seen

    def _dispatch(self, calls: Sequence[Call], *, by_code: bool = False) -> list[Observation]:
        # What a planner asks to read is read afresh, since a model may have been slow. The ledger reads for itself.
        may_lend = by_code or all(call.tool == "issue_refund" for call in calls)
        with tools.lending(self.interpretation.conversation, self.attempt.binding) if may_lend else nullcontext():
            seen, question = self.attempt.dispatch(calls, by_code=by_code), self.interpretation.question
        for observation in seen:
            self.scratchpad = self.scratchpad.record_observation(
                observation,
                goal=self.interpretation.state.goal,
                open_questions=(question.asks_for,) if question and question.asks_for else (),
            )
        return seen

    def _count(self, plan: Plan, step: traces.Step) -> None:
        if plan.usage:
            self.meter.count(plan.usage, plan.cost_micros)
            step.model, step.cost_micros = self.meter.traffic_class.model, plan.cost_micros
            step.input_tokens, step.output_tokens = plan.usage.all_input_tokens, plan.usage.output_tokens

    def _note(self, step: traces.Step, *, think: str, check: str, seen: Sequence[Observation] = ()) -> None:
        step.think, step.check = think, check
        step.act += [_act(observation) for observation in seen]
        step.observe = [observation.result for observation in seen]
        began, self._step_began = self._step_began, time.monotonic()
        step.duration_ms = round((self._step_began - began) * 1000)
        self._unsaved.append(step)
        # A call may have failed because the turn is no longer ours, and what a write did must not go untraced.
        self._must_write |= not all(each.ok and contracts().tools[each.tool].side_effect == "read" for each in seen)

    def _write_steps(self) -> None:
        """Which also stops a worker that has lost its turn, before it spends anything."""
        with leases.holding(Turn, self.turn.pk, self.turn.lease):
            traces.save(self.turn, self._unsaved)
        self._unsaved.clear()
        self._must_write = False

    def _stop(self, rule: Rule) -> Stopped:
        report = stopping.give_up_report(rule, self.attempt.observations, iterations=len(self.meter.steps))
        return Stopped(rule, report, self.interpretation.state.order_id or "")


def _described(said: Understanding | None) -> dict[str, object] | None:
    if said is None:
        return None
    requests = [request.model_dump(mode="json", exclude_defaults=True) for request in said.requests]
    parts = {"topic": said.topic, "remark": said.remark, "requests": requests, "ask": said.wrong, "clause": said.clause}
    return {name: value for name, value in parts.items() if value}


def _act(seen: Observation) -> dict[str, object]:
    evidence = {} if seen.was_refused else {"evidence_class": contracts().tools[seen.tool].evidence_class}
    return {"tool": seen.tool, "args": seen.args, **evidence}


def _verdict(seen: Sequence[Observation]) -> str:
    problems = [f"{s.tool} {'was refused' if s.was_refused else 'failed'}: {s.error_code}." for s in seen if not s.ok]
    return " ".join(problems) or ("The contracts allowed it, and it succeeded." if seen else "Nothing ran.")
