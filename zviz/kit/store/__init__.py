"""What the visitor's browser tab keeps for Python: addresses, tables and parcels."""
