tool: get_refund_policy
side_effect: read
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 5000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

transitions:
  valid_in_phases: [customer_identified, eligibility_checked]
assertions:
  output_invariants:
    - {path: $.window_days, gte: 0}
