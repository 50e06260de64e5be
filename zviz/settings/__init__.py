"""What each page remembers: one frozen dataclass a page, whose fields are what its link holds.

A field's name, meaning and range are part of the link format. See docs/formats.md.
"""
