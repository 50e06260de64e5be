"""What is taught in order, as data."""
