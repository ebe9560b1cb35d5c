tool: get_order
side_effect: read
evidence_class: local_transaction
commit_requirement: acknowledged
timeouts: {total_ms: 5000}
retries: {max_attempts: 2, retry_on: [timeout, unavailable]}

transitions:
  valid_in_phases: [customer_identified, eligibility_checked]
allowed_errors: [order_not_found]
