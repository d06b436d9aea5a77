"""Layouts, styles and scripts. A project overrides one by holding `templates/<same name>`."""
