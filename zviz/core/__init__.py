"""The mathematics: numpy and scipy, no I/O, no UI. Logarithms are natural."""
