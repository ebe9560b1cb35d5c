tool: send_customer_email
side_effect: write
gate: block
evidence_class: ack_only
commit_requirement: acknowledged
timeouts: {total_ms: 10000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

transitions:
  valid_in_phases: [customer_identified, refund_issued]
  advances_to: completed

golden_cases:
  - name: never beside a refund that is still to be made
    prior_calls:
      - {tool: find_customer_by_email, args: {email: a@example.com}, result: {customer_id: cus_a}}
      - {tool: check_eligibility, args: {order_id: A-1, reason: delay}, result: {eligible: true, max_refundable_paise: 5000}}
    args: {customer_id: cus_a, body: Done.}
    expect: wrong_phase
