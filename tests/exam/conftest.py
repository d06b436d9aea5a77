from support.quiz import product, quiz  # noqa: F401
