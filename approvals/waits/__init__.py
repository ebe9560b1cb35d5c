"""Finishing a case: what ends each kind of wait, and how its refund then goes on."""
