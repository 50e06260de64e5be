"""Links and files: what goes in and out. docs/formats.md describes each."""
