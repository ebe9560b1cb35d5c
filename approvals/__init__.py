"""The gate, which alone releases money, and the people who review what it stops."""
