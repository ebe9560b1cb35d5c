"""Demo data and the sample shop. Nothing outside this package knows the demo customers."""
