"""The split on a finite space. Read divergence.py, partition.py and split.py, in that order."""
