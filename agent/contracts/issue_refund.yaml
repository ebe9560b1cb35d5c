tool: issue_refund
side_effect: destructive
gate: block
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 10000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable, rate_limited]}
rate_limits:
  on_429: {respect_retry_after: true, max_sleep_seconds: 2}

transitions:
  valid_in_phases: [eligibility_checked]
  advances_to: refund_issued
preconditions:
  - requires_prior_tool: check_eligibility
    same_arguments: [order_id, reason, claim, items]
    with_output:
      - {path: $.eligible, equals: true}
forbids_after: [issue_refund]
argument_value_invariants:
  - {path: $.amount_paise, gte: 100, lte: 2000000000}
  - {path: $.reason, regex: "^(delay|duplicate|courtesy)$"}
assertions:
  output_invariants:
    - {path: $.refund_id, regex: "^rf_"}

golden_cases:
  - name: after a passed check
    prior_calls: &passed
      - &lookup {tool: find_customer_by_email, args: {email: a@example.com}, result: {customer_id: cus_a}}
      - {tool: check_eligibility, args: {order_id: A-1, reason: delay}, result: {eligible: true, max_refundable_paise: 5000}}
    args: &refund {order_id: A-1, reason: delay, amount_paise: 5000}
    expect: allowed
  - {name: in triage, args: *refund, expect: wrong_phase}
  - name: for an order that was not the one checked
    prior_calls: *passed
    args: {order_id: B-2, reason: delay, amount_paise: 5000}
    expect: precondition_not_met
  - name: by the claim that the checked reason means
    prior_calls: *passed
    args: {order_id: A-1, claim: late, amount_paise: 5000}
    expect: allowed
  - name: by another claim with the same reason
    prior_calls: *passed
    args: {order_id: A-1, claim: not_received, amount_paise: 5000}
    expect: precondition_not_met
  - name: for an item that was not the one checked
    prior_calls:
      - *lookup
      - tool: check_eligibility
        args: {order_id: A-1, claim: damaged, items: [{id: vest, quantity: 1}]}
        result: {eligible: true, max_refundable_paise: 5000}
    args: {order_id: A-1, claim: damaged, items: [{id: kurta, quantity: 1}], amount_paise: 5000}
    expect: precondition_not_met
  - name: after a failed check
    prior_calls:
      - *lookup
      - {tool: check_eligibility, args: {order_id: A-1, reason: delay}, result: {eligible: false, max_refundable_paise: 0}}
    args: *refund
    expect: precondition_not_met
  - name: for less than a rupee
    prior_calls: *passed
    args: {order_id: A-1, reason: delay, amount_paise: 99}
    expect: argument_invalid
