"""What a shop's file says of an order's items, fees and parcel."""
