"""A refund's status and the money that it holds, and the locks under which they change."""
