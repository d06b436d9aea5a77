"""Answer sheets with bubbles: where everything stands on them, and reading them back from scans."""
