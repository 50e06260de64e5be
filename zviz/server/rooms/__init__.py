"""Rooms, in which phones follow a lecturer and vote. web/room/ is the browsers' side."""
