"""A tenant's chain as a file that proves itself: a signed head on the first line, then one event a line.

The signature is Ed25519, so checking it takes no secret and no database.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.utils import timezone

from tenants import audit, vault
from tenants.audit import BrokenChain, Head
from tenants.database import in_batches
from tenants.jobs import idempotency
from tenants.models import AuditEvent
from tenants.scope import current_tenant

FORMAT = "nimbus-audit-1"
SIGNING_KEY = "audit_signing"

_EVENT_FIELDS = {"seq", "action", "hash"}


@dataclass(frozen=True)
class Verified:
    head: Head
    signed_at: str
    public_key: str


def public_key() -> str:
    return _signing_key().public_key().public_bytes_raw().hex()


def lines() -> Iterator[str]:
    """The head is read and signed as the first line is taken, and the events as they are."""
    key = _signing_key()
    head = audit.head_of(current_tenant())
    claim = {"format": FORMAT, **asdict(head), "signed_at": timezone.now().isoformat(), "public_key": public_key()}
    signed = claim | {"signature": key.sign(audit.canonical(claim).encode()).hex()}
    events = AuditEvent.objects.filter(seq__lte=head.seq)
    yield f"{json.dumps(signed)}\n"
    for event in in_batches(events, "seq"):
        yield f"{json.dumps(audit.entry(event))}\n"


def verify(exported: Iterable[bytes], *, trusted_key: str | None = None) -> Verified:
    """Raises `BrokenChain`. With no `trusted_key`, it can't tell our file from one forged whole under another key."""
    records = _records(exported)
    claim = next(records, {})
    if claim.get("format") != FORMAT:
        raise BrokenChain("This is not a signed audit export: its first line should be the chain's head.")
    try:
        signature = bytes.fromhex(claim.pop("signature"))
        signer = Ed25519PublicKey.from_public_bytes(bytes.fromhex(claim["public_key"]))
        signer.verify(signature, audit.canonical(claim).encode())
        found = Verified(
            Head(str(claim["chain"]), int(claim["seq"]), claim["hash"]), claim["signed_at"], claim["public_key"]
        )
    except (InvalidSignature, KeyError, TypeError, ValueError):
        raise BrokenChain("The chain's head does not match its signature.") from None
    if trusted_key is not None and trusted_key.strip().lower() != found.public_key:
        raise BrokenChain(f"The head is signed by another key: {found.public_key}.")
    audit.verify_entries(map(_event, records), found.head)
    return found


def _records(exported: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(exported, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line, object_pairs_hook=_without_repeats)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise BrokenChain(f"Line {number} is not a JSON object: the file is cut, damaged or no JSONL export.")
        yield record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Otherwise a line could show a reader one amount, and the hash another."""
    if len(record := dict(pairs)) < len(pairs):
        raise ValueError("A name is repeated.")
    return record


def _event(record: dict[str, Any]) -> dict[str, Any]:
    return dict.fromkeys(_EVENT_FIELDS) | record  # so that one which lacks a field is named as broken


def _signing_key() -> Ed25519PrivateKey:
    """Made on first use, and kept for good: auditors pin its public half."""
    tenant_id = current_tenant().pk

    def create() -> dict[str, Any]:
        secret = Ed25519PrivateKey.generate().private_bytes_raw().hex()
        vault.put(tenant_id, scope=SIGNING_KEY, secret=secret, actor=audit.SYSTEM)
        return {}

    if (secret := vault.get(tenant_id, scope=SIGNING_KEY)) is None:
        idempotency.once("create_audit_signing_key", create)
        secret = vault.get(tenant_id, scope=SIGNING_KEY) or ""
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(secret))
