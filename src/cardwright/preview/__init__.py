"""The live preview that `watch` serves."""
