"""Demo data and the sample shop. Of the other packages, only `nimbus.acceptance` knows the demo customers."""
