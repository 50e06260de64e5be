"""A lesson as one web page that needs no server."""
