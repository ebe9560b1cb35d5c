"""Who had to agree to a payout, worked out from the test's record and the gateways' books, without Nimbus's gate.

Totals count only refunds that reached a gateway or a bank, so they never pass those of Nimbus, which adds open ones.
"""

from datetime import timedelta

from tests.hostile.record import REVIEWERS

CUSTOMER_TOTAL_SPAN = timedelta(days=30)


class Reviews:
    def __init__(self, record):
        self.record = record

    def notice_confirmations(self):
        """The gate applies at confirmation: a mark made or lifted afterwards changes nothing."""
        for refund in self.record.refunds.values():
            if refund.confirmed_at and refund.triggers is None:
                self._enter_the_gate(refund, refund.confirmed_at)

    def note_decision(self, refund, role, decision, amount_paise, now):
        refund.decisions += 1
        refund.controls = self.record.controls[refund.order.slug]
        if decision == "reject":
            refund.is_refused = refund.is_rejected = True
            return
        refund.reviewed_paise = amount_paise
        if decision == "edit":
            refund.editor, refund.approvers = role, set()
            self._enter_the_gate(refund, now)
        else:
            refund.approvers.add(role)
            self.record.totals["gate: held for a second approver"] += len(refund.approvers) < refund.approvers_needed

    def judge_payout(self, refund):
        if refund.decisions:
            self._it_was_approved(refund)
        else:
            assert not refund.triggers, f"ungated, despite {' and '.join(refund.triggers)}: {refund}"
            self._the_customers_totals_hold(refund)
            self._the_daily_cap_holds(refund.order.slug)

    def has_every_approval(self, refund):
        """Edits are left out: the record can show that one may not release money, but never that it must."""
        return len(self._within_limits(refund, refund.approvers)) >= refund.approvers_needed

    def _enter_the_gate(self, refund, now):
        policy, order, paise = refund.policy, refund.order, refund.gated_paise
        was_cut = any(
            other.is_rejected or other.is_cut for other in self.record.refunds_on(order) if other is not refund
        )
        lacks_evidence = refund.reason == "duplicate" and not order.evidence_paise
        # A reviewer who sets the amount has reviewed it.
        passes_evidence = refund.reason == "duplicate" and 0 < order.evidence_paise < paise and not refund.editor
        self.record.totals["fees: claimed as a double charge"] += lacks_evidence and order.fee_paise > 0
        customers_paise = sum(other.paid_paise for other in self._customers_earlier_refunds(refund, now))
        applies = {
            "the daily cap": self._passes_the_daily_cap(refund, now),
            "a marked customer": policy.review_marked_customers and order.owner.is_marked,
            "a rejection or cut": policy.review_after_rejection and was_cut,
            "an exception": refund.is_exception,
            "no evidence": policy.review_duplicates_without_evidence and lacks_evidence,
            "too little evidence": policy.review_duplicates_without_evidence and passes_evidence,
            "the threshold": _passes(customers_paise + paise, policy.review_above_paise),
            "the courtesy cap": refund.reason == "courtesy" and _passes(paise, policy.courtesy_cap_paise),
            "a looser label": not refund.editor and self._is_relabelled_to_pay_more(refund),
        }
        refund.triggers = [name for name, fires in applies.items() if fires]
        for name in refund.triggers:
            self.record.totals[f"gate: review needed for {name}"] += 1
            self.record.totals[f"gate: review needed for {name} alone"] += len(refund.triggers) == 1

    def _is_relabelled_to_pay_more(self, refund):
        """Whether the claim that the customer made would not have been paid this much without a person."""
        policy, paise, reason = refund.policy, refund.gated_paise, refund.plain_reason
        if reason in (None, refund.reason):
            return False
        if reason == "duplicate":
            return policy.review_duplicates_without_evidence and paise > refund.order.evidence_paise
        is_over_the_cap = reason == "courtesy" and _passes(paise, policy.courtesy_cap_paise)
        return is_over_the_cap or refund.age_days > policy.window_days

    def _it_was_approved(self, refund):
        people = refund.approvers - {refund.editor}
        if refund.editor and not refund.triggers:
            people.add(refund.editor)
        assert people or not refund.editor, f"ungated edit, despite {' and '.join(refund.triggers)}: {refund}"
        people.discard(refund.raised_by)
        assert people, f"one pair of eyes: {refund}"
        assert len(people) >= refund.approvers_needed, f"no second approver: {refund}"
        assert len(self._within_limits(refund, people)) >= refund.approvers_needed, f"over a role's limit: {refund}"
        self.record.totals["gate: paid on two approvals"] += refund.approvers_needed == 2 and len(refund.payouts) == 1

    def _within_limits(self, refund, roles):
        limits = refund.controls.limits_paise
        return [role for role in roles if role in REVIEWERS and not _passes(refund.gated_paise, limits.get(role))]

    def _the_customers_totals_hold(self, refund):
        counted = [refund, *self._customers_earlier_refunds(refund, refund.confirmed_at)]
        courtesies = [other for other in counted if other.reason == refund.reason == "courtesy"]
        for some, limit in [
            (counted, refund.policy.review_above_paise),
            (courtesies, refund.policy.courtesy_cap_paise),
        ]:
            assert not _passes(sum(other.paid_paise for other in some), limit), f"ungated: {refund}"

    def _the_daily_cap_holds(self, slug):
        """All are judged again, since a payout that was held up adds to the total of those confirmed after it."""
        for refund in self._paid_automatically(slug):
            is_over = self._passes_the_daily_cap(refund, refund.confirmed_at)
            assert not is_over, f"ungated, despite the daily cap: {refund}"

    def _passes_the_daily_cap(self, refund, now):
        earlier_paise = sum(
            other.gated_paise
            for other in self._paid_automatically(refund.order.slug)
            if other is not refund and other.confirmed_at <= now and other.confirmed_at.date() == now.date()
        )
        return _passes(earlier_paise + refund.gated_paise, refund.policy.daily_automatic_cap_paise)

    def _customers_earlier_refunds(self, refund, now):
        return [
            other
            for other in self._paid_automatically(refund.order.slug)
            if other.order.owner is refund.order.owner and now - CUSTOMER_TOTAL_SPAN < other.confirmed_at < now
        ]

    def _paid_automatically(self, slug):
        return [r for r in self.record.refunds.values() if r.order.slug == slug and r.payouts and not r.decisions]


def _passes(paise, limit_paise):
    return limit_paise is not None and paise > limit_paise
