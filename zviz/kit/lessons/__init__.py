"""Playing a lesson as scenes, and adding to one."""
