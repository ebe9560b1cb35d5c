"""Every write to a refund or a balance, under the locks of `locks`."""
