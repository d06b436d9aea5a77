"""Real Anki and a real browser, for the tests."""
