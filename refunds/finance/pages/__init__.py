"""The console pages on which finance settles refunds and checks the books."""
