"""The `plot` block: a figure from a variant's numbers, as a small SVG."""
