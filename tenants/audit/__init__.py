"""The append-only, hash-chained audit log, and its signed exports."""

from tenants.audit.chain import (
    AGENT,
    SYSTEM,
    BrokenChain,
    Head,
    canonical,
    chain_name,
    ends,
    entry,
    head_of,
    lock_head,
    record,
    record_for,
    verify,
    verify_entries,
)

__all__ = [
    "AGENT",
    "SYSTEM",
    "BrokenChain",
    "Head",
    "canonical",
    "chain_name",
    "ends",
    "entry",
    "head_of",
    "lock_head",
    "record",
    "record_for",
    "verify",
    "verify_entries",
]
