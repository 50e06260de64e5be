"""The public functions whose results show themselves. What draws is imported when it is used."""
