"""The lock file, and matching edited cards to it."""
