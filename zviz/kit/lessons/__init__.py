"""Playing a lesson over the pages, and adding to one."""
