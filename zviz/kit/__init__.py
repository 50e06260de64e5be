"""What all topics share. It knows none of them."""
