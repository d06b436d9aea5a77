"""One module per command: each does the work and returns a result, and prints nothing."""
