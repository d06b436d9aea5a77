"""The one way from paths to identified cards."""
