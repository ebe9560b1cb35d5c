"""Think, act, observe, check. The planner proposes each step, and code decides what comes of it."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace

from agent import output_check
from agent.dialogue import phrases, policy_answers, transcripts
from agent.dialogue.interpretation import Interpretation
from agent.mcp import client, resources
from agent.models import Turn
from agent.phases import Call
from agent.planners import BuiltIn, Plan, Planner, PlannerUnavailable, Situation
from agent.planners.meter import Meter
from agent.planners.scratchpad import Scratchpad
from agent.reading import Cue, Intent
from agent.tools import Binding, observations, refund_requests
from agent.tools.dispatch import Attempt, contracts
from agent.tools.observations import Observation
from agent.turn import outcomes, routing, stopping, traces
from agent.turn.outcomes import ForAPerson, HandedOff, Ineligible, Outcome, ReachedLedger, Replied, Stopped
from agent.turn.stopping import Rule
from refunds.claims.rules import has_rules_of_its_own
from refunds.policy import versions as policy_versions
from tenants.models import TrafficClass
from tenants.scope import current_tenant
from tenants.spend import prices

RETRIEVAL = "retrieve_refund_policy_chunks"


class Loop:
    def __init__(self, turn: Turn, interpretation: Interpretation, planner: Planner) -> None:
        self.turn, self.interpretation, self.planner = turn, interpretation, planner
        self.customer = turn.session.customer
        self.scratchpad = Scratchpad.restore(turn.session.scratchpad)
        self.meter = Meter(routing.route(interpretation, self.customer))
        self.tools = client.shared()
        self.attempt = Attempt(
            _binding(turn, interpretation), self.tools.call_all, seconds_left=self.meter.seconds_left
        )
        self._citation_rules = ""
        self._recent_messages: list[tuple[str, str]] = []
        self._step_began = time.monotonic()

    def run(self) -> Outcome:
        if not self._read_the_records():
            return self._stop(stopping.REQUIRED_READ_FAILED)
        self._choose_planner()
        while not (rule := stopping.first_fired(self.meter)):
            if outcome := self._step():
                return outcome
        return self._stop(rule)

    def _step(self) -> Outcome | None:
        phase = self.attempt.run.phase
        listed = self.tools.list_tools(self.attempt.binding, self.customer.region)
        hidden = self.attempt.hidden(tool.name for tool in listed)
        offered = [tool for tool in listed if tool.name not in hidden]
        step = traces.Step(
            by=self.planner.name,
            phase=phase,
            offered=[t.name for t in offered],
            hidden=hidden,
            think="",
            check="",
        )
        try:
            plan = self.planner.plan(self._situation(offered))
        except PlannerUnavailable as cause:
            self._save(step, think=str(cause), check=self._fall_back())
            return None

        self._count(plan, step)
        if plan.is_unusable:
            self._save(step, think=plan.think, check=self._fall_back())
            return None
        if plan.reply:
            return self._reply(plan, step)
        seen = self._dispatch(plan.calls)
        self.meter.steps.append(seen)
        self._save(step, think=plan.think, check=_verdict(seen), seen=seen)
        self._promote()
        if self._searched_in_vain(seen):
            question = self.interpretation.text[:1500]
            summary = f"No clause of the policy answers the customer's question. They wrote: “{question}”"
            seen = self._by_code("Nothing is above the floor, so don't guess.", Call("hand_off", {"summary": summary}))
        outcome = outcomes.after_step(seen, self.attempt.observations, self.turn, self.interpretation)
        if isinstance(outcome, ForAPerson):
            return self._pass_on(outcome)
        return self._record_denial(outcome) if isinstance(outcome, Ineligible) else outcome

    def _pass_on(self, asked: ForAPerson) -> HandedOff | None:
        call = Call("hand_off", {"summary": asked.summary(self.interpretation.text)})
        [seen] = self._by_code("The policy leaves this claim to a person.", call)
        if not seen.ok:
            return None
        told = [
            phrases.say(name, case=seen.result["case_id"]) for name in ("for_a_person", "handed_off", "we_will_reply")
        ]
        return HandedOff(" ".join(told), claimed_order=asked.order.number)

    def _record_denial(self, asked: Ineligible) -> Outcome | None:
        refund = refund_requests.deny(self.turn, asked.order, claim=asked.claim, amount_paise=asked.amount_paise)
        return ReachedLedger(refund.pk) if refund else None

    def _reply(self, plan: Plan, step: traces.Step) -> Outcome | None:
        assert plan.reply
        self.meter.steps.append([])
        step.act = [{"reply": plan.reply.text}]
        if not self.planner.speaks_freely:
            self._save(step, think=plan.think, check="The reply is a template.")
            return Replied(plan.reply, author=self.planner.name)
        known = replace(observations.known(self.attempt.observations), names=frozenset(self.customer.name.split()))
        if objection := output_check.objection(plan.reply.text, known):
            check = f"The output check refused the reply, so it is replaced: {objection} {self._fall_back()}"
            self._save(step, think=plan.think, check=check)
            return None
        self._save(step, think=plan.think, check="The reply passed the output check.")
        # Claude does not say what it asked for; what the state lacks is the best guess.
        asks_for = next(iter(self.interpretation.state.missing), None)
        text = plan.reply.text
        if cited := [clause for clause in known.clauses if re.search(rf"(?<![\w.]){re.escape(clause)}(?!\.?\w)", text)]:
            text = policy_answers.with_rules(text, policy_versions.for_customer(self.customer), clauses=cited)
        return Replied(replace(plan.reply, text=text, asks_for=asks_for), author=self.planner.name)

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
        if self.interpretation.intent == Intent.POLICY_QUESTION or is_involved:
            query = {"query": self.interpretation.text[:1000], "region_filter": who["region"], "top_k": 2}
            reads.append(Call(RETRIEVAL, query))
        return all(seen.ok or seen.tool == RETRIEVAL for seen in self._by_code("Read the records at once.", *reads))

    def _choose_planner(self) -> None:
        """A model is asked only where there is something to judge, and something to cite."""
        interpretation = self.interpretation
        is_routine = interpretation.reading.sure and interpretation.intent in (Intent.REFUND_STATUS, Intent.HUMAN)
        asks_where = interpretation.intent == Intent.OTHER and Cue.WHERE_IS_MY_ORDER in interpretation.reading.cues
        is_by_buttons = interpretation.is_a_tapped_answer or interpretation.question
        if is_routine or asks_where or is_by_buttons or (self.planner.speaks_freely and self._is_answered_by_rules()):
            self.planner = BuiltIn()
        if self.planner.speaks_freely:
            self.meter.tariff = prices.tariff(self.meter.traffic_class.model)
            uri = resources.policy_uri(current_tenant().slug, self.customer.tier, self.customer.region)
            self._citation_rules = self.tools.citation_rules(self.attempt.binding, uri)
            self._recent_messages = transcripts.recent(self.turn)

    def _is_answered_by_rules(self) -> bool:
        """A question about the policy, where there is no clause to cite, or its rules say more than a clause would."""
        if self.interpretation.intent != Intent.POLICY_QUESTION:
            return False
        has_clause = bool(observations.known(self.attempt.observations).clauses)
        return not has_clause or has_rules_of_its_own(policy_versions.for_customer(self.customer))

    def _searched_in_vain(self, step: Sequence[Observation]) -> bool:
        """Only where the text was the point: a refund goes on without it."""
        is_only_a_search = bool(step) and all(seen.tool == RETRIEVAL and seen.ok for seen in step)
        searches = observations.results_of(RETRIEVAL, self.attempt.observations)
        found_nothing = not any(search["chunks"] for search in searches)
        return is_only_a_search and found_nothing and self.interpretation.intent != Intent.REFUND_REQUEST

    def _fall_back(self) -> str:
        self.planner, self.meter.tariff = BuiltIn(), None
        return "The built-in planner takes over."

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
        self._save(step, think=think, check=_verdict(seen), seen=seen)
        return seen

    def _dispatch(self, calls: Sequence[Call], *, by_code: bool = False) -> list[Observation]:
        seen = self.attempt.dispatch(calls, by_code=by_code)
        for observation in seen:
            self.scratchpad = self.scratchpad.record_observation(
                observation, goal=self.interpretation.state.goal, open_questions=self.interpretation.state.missing
            )
        return seen

    def _count(self, plan: Plan, step: traces.Step) -> None:
        if plan.usage:
            self.meter.count(plan.usage, plan.cost_micros)
            step.model, step.cost_micros = self.meter.traffic_class.model, plan.cost_micros
            step.input_tokens, step.output_tokens = plan.usage.all_input_tokens, plan.usage.output_tokens

    def _save(self, step: traces.Step, *, think: str, check: str, seen: Sequence[Observation] = ()) -> None:
        step.think, step.check = think, check
        step.act += [_act(observation) for observation in seen]
        step.observe = [observation.result for observation in seen]
        began, self._step_began = self._step_began, time.monotonic()
        step.duration_ms = round((self._step_began - began) * 1000)
        traces.save(self.turn, step)

    def _stop(self, rule: Rule) -> Stopped:
        report = stopping.give_up_report(rule, self.attempt.observations, iterations=len(self.meter.steps))
        return Stopped(rule, report, self.interpretation.state.order_id or "")


def _binding(turn: Turn, interpretation: Interpretation) -> Binding:
    is_a_clear_request = interpretation.intent == Intent.REFUND_REQUEST and not interpretation.state.amount_is_unclear
    state = interpretation.state
    return Binding(
        tenant_id=turn.tenant_id,
        customer_id=turn.session.customer_id,
        session_id=turn.session_id,
        attempt_id=f"turn{turn.pk}",
        turn_id=turn.pk,
        lease=turn.lease,
        asked_reason=state.reason if state.reason_is_sure else None,
        asked_claim=state.claim,
        asked_items={state.order_id: state.picks.units} if state.order_id and state.picks.is_done else {},
        asked_order_id=state.order_id if is_a_clear_request else None,
        asked_amount_paise=state.amount_paise,
        asked_everything=state.wants_everything,
    )


def _act(seen: Observation) -> dict[str, object]:
    evidence = {} if seen.was_refused else {"evidence_class": contracts().tools[seen.tool].evidence_class}
    return {"tool": seen.tool, "args": seen.args, **evidence}


def _verdict(seen: Sequence[Observation]) -> str:
    problems = [f"{s.tool} {'was refused' if s.was_refused else 'failed'}: {s.error_code}." for s in seen if not s.ok]
    return " ".join(problems) or ("The contracts allowed it, and it succeeded." if seen else "Nothing ran.")
