tool: retrieve_refund_policy_chunks
side_effect: read
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 10000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

transitions:
  valid_in_phases: [customer_identified, eligibility_checked]
argument_value_invariants:
  - {path: $.region_filter, regex: "^(IN|US|EU|APAC)$"}

golden_cases:
  - name: every region at once is for staff
    prior_calls:
      - {tool: find_customer_by_email, args: {email: a@example.com}, result: {customer_id: cus_a}}
    args: {query: refund window, region_filter: ANY}
    expect: argument_invalid
