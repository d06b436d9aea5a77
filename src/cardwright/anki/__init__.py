"""Note types, fields and packages."""
