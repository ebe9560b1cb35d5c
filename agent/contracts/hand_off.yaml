tool: hand_off
side_effect: write
gate: block
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 10000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

exempt_from_limits: true
transitions:
  valid_in_phases:
    [triage, customer_identified, eligibility_checked, refund_issued, awaiting_customer, awaiting_approval]
  advances_to: escalated

golden_cases:
  - {name: a person can be reached from the start, args: {summary: Wants a person.}, expect: allowed}
