"""Finance's work: choosing a gateway, settling what it did not pay, reconciling and exporting."""
