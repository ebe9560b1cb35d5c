"""How a process runs: the one-process server, middleware, error pages and the PostgreSQL engine."""
