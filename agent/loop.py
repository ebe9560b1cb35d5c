"""Think, act, observe, check. The planner proposes each step, and code decides what comes of it."""

import time
from collections.abc import Sequence
from dataclasses import replace

from agent import endings, giving_up, observations, output_check, routing, stopping, traces, transcripts
from agent.attempts import Attempt, contracts
from agent.endings import Ending, Replied, Stopped
from agent.models import Turn
from agent.observations import Observation
from agent.phases import Call
from agent.planners import BuiltIn, Plan, Planner, PlannerUnavailable, Situation
from agent.reading import Intent
from agent.scratchpad import Scratchpad
from agent.stopping import Meter, Rule
from agent.tools import Binding, client, texts
from agent.wishes import Heard
from tenants import prices
from tenants.models import TrafficClass
from tenants.scope import current_tenant

RETRIEVAL = "retrieve_refund_policy_chunks"


class Loop:
    def __init__(self, turn: Turn, heard: Heard, planner: Planner) -> None:
        self.turn, self.heard, self.planner = turn, heard, planner
        self.customer = turn.session.customer
        self.scratchpad = Scratchpad.restore(turn.session.scratchpad)
        self.meter = Meter(routing.route(heard, self.customer))
        self.tools = client.shared()
        self.attempt = Attempt(_binding(turn, heard), self.tools.call_all, seconds_left=self.meter.seconds_left)
        self._citation_rules = ""
        self._recent_messages: list[tuple[str, str]] = []
        self._step_began = time.monotonic()

    def run(self) -> Ending:
        if not self._read_the_records():
            return self._stop(stopping.REQUIRED_READ_FAILED)
        self._choose_planner()
        while not (rule := stopping.first_fired(self.meter)):
            if ending := self._step():
                return ending
        return self._stop(rule)

    def _step(self) -> Ending | None:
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
        if plan.reply:
            return self._reply(plan, step)
        seen = self._dispatch(plan.calls)
        self.meter.steps.append(seen)
        self._save(step, think=plan.think, check=_verdict(seen), seen=seen)
        self._promote()
        if self._searched_in_vain(seen):
            summary = f"No clause of the policy answers the customer's question. They wrote: “{self.heard.text[:1500]}”"
            seen = self._by_code("Nothing is above the floor, so don't guess.", Call("hand_off", {"summary": summary}))
        return endings.settled_by(seen, self.attempt.observations, self.turn, self.heard)

    def _reply(self, plan: Plan, step: traces.Step) -> Ending | None:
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
        # Claude does not say what it asked for; what the wish lacks is the best guess.
        asks_for = next(iter(self.heard.wish.missing), None)
        return Replied(replace(plan.reply, asks_for=asks_for), author=self.planner.name)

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
        if self.heard.intent == Intent.POLICY_QUESTION or is_involved:
            query = {"query": self.heard.text[:1000], "region_filter": who["region"], "top_k": 2}
            reads.append(Call(RETRIEVAL, query))
        return all(seen.ok or seen.tool == RETRIEVAL for seen in self._by_code("Read the records at once.", *reads))

    def _choose_planner(self) -> None:
        """A model is asked only where there is something to judge, and something to cite."""
        heard = self.heard
        is_routine = heard.reading.sure and heard.intent in (Intent.REFUND_STATUS, Intent.HUMAN)
        has_clause = bool(observations.known(self.attempt.observations).clauses)
        if is_routine or (heard.intent == Intent.POLICY_QUESTION and not has_clause):
            self.planner = BuiltIn()
        if self.planner.speaks_freely:
            self.meter.tariff = prices.tariff(self.meter.traffic_class.model)
            uri = texts.policy_uri(current_tenant().slug, self.customer.tier, self.customer.region)
            self._citation_rules = self.tools.citation_rules(self.attempt.binding, uri)
            self._recent_messages = transcripts.recent(self.turn)

    def _searched_in_vain(self, step: Sequence[Observation]) -> bool:
        """Only where the text was the point: a refund goes on without it."""
        is_only_a_search = bool(step) and all(seen.tool == RETRIEVAL and seen.ok for seen in step)
        searches = observations.results_of(RETRIEVAL, self.attempt.observations)
        found_nothing = not any(search["chunks"] for search in searches)
        return is_only_a_search and found_nothing and self.heard.intent != Intent.REFUND_REQUEST

    def _fall_back(self) -> str:
        self.planner, self.meter.tariff = BuiltIn(), None
        return "The built-in planner takes over."

    def _promote(self) -> None:
        if self.meter.tariff and (traffic_class := routing.promoted(self.meter.traffic_class)):
            self.meter.traffic_class, self.meter.tariff = traffic_class, prices.tariff(traffic_class.model)

    def _situation(self, offered: Sequence) -> Situation:
        return Situation(
            heard=self.heard,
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
                observation, goal=self.heard.wish.goal, open_questions=self.heard.wish.missing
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
        report = giving_up.report(rule, self.attempt.observations, iterations=len(self.meter.steps))
        return Stopped(rule, report, self.heard.wish.order_id or "")


def _binding(turn: Turn, heard: Heard) -> Binding:
    is_a_clear_request = heard.intent == Intent.REFUND_REQUEST and not heard.wish.amount_is_unclear
    return Binding(
        tenant_id=turn.tenant_id,
        customer_id=turn.session.customer_id,
        session_id=turn.session_id,
        attempt_id=f"turn{turn.pk}",
        turn_id=turn.pk,
        lease=turn.lease,
        heard_reason=heard.wish.reason if heard.wish.reason_is_sure else None,
        heard_order_id=heard.wish.order_id if is_a_clear_request else None,
        heard_amount_paise=heard.wish.amount_paise,
        heard_everything=heard.wish.wants_everything,
    )


def _act(seen: Observation) -> dict[str, object]:
    evidence = {} if seen.was_refused else {"evidence_class": contracts().tools[seen.tool].evidence_class}
    return {"tool": seen.tool, "args": seen.args, **evidence}


def _verdict(seen: Sequence[Observation]) -> str:
    problems = [f"{s.tool} {'was refused' if s.was_refused else 'failed'}: {s.error_code}." for s in seen if not s.ok]
    return " ".join(problems) or ("The contracts allowed it, and it succeeded." if seen else "Nothing ran.")
