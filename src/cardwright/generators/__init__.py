"""The built-in generators. `problems.registry` lists their names, and loads each on first use."""
