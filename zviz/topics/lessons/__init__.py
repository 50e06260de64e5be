"""The Lessons page: ours to follow, and the visitor's own to write."""
