"""What is said from the records: of a parcel, a refund or the policy to the customer, and of a case to staff."""
