"""Spaces that are typed as a rule: ranges of values, and formulas over them."""
