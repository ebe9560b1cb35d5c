"""Secrets, encrypted at rest, and the rotation of the keys that encrypt them."""

from tenants.vault.credentials import (
    ANTHROPIC_KEY,
    WIDGET_SECRET,
    VaultError,
    cipher,
    decrypt,
    get,
    has,
    put,
    seal,
    unseal,
)

__all__ = ["ANTHROPIC_KEY", "WIDGET_SECRET", "VaultError", "cipher", "decrypt", "get", "has", "put", "seal", "unseal"]
