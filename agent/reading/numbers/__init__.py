"""The numbers in a message: amounts and order ids, told apart from dates, counts and phone numbers."""
