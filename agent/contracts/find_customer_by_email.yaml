tool: find_customer_by_email
side_effect: read
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 5000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

transitions:
  valid_in_phases: [triage, customer_identified]
  advances_to: customer_identified
assertions:
  output_invariants:
    - {path: $.customer_id, regex: "^cus_"}

golden_cases:
  - {name: the lookup comes first, args: {email: a@example.com}, expect: allowed}
