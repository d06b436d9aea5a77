from support.grading import sit  # noqa: F401
