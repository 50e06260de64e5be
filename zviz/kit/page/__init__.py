"""What every page is made of: its topic, its address, the shell and the controls."""
