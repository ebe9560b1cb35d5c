schema_version: "1.0"
agent: nimbus-refund-agent

phases:
  - {name: triage, initial: true}
  - {name: customer_identified}
  - {name: eligibility_checked}
  - {name: refund_issued}
  - {name: awaiting_customer}
  - {name: awaiting_approval}
  - {name: completed, terminal: true}
  - {name: denied, terminal: true}
  - {name: escalated, terminal: true}

# Tools drive the moves up to refund_issued. From there the phase follows the ledger.
transitions:
  triage: [customer_identified, escalated]
  customer_identified: [eligibility_checked, completed, escalated]
  eligibility_checked: [refund_issued, denied, escalated]
  refund_issued: [awaiting_customer, awaiting_approval, completed, denied, escalated]
  awaiting_customer: [awaiting_approval, refund_issued, denied, escalated]
  awaiting_approval: [refund_issued, denied, escalated]

session_limits:
  max_steps: 10
  max_tool_calls: 8

risk_defaults:
  write: block
  destructive: block
