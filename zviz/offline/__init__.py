"""A lesson as one web page that needs no server. It draws on every topic."""
