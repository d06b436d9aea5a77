"""The built-in generators. This table imports none of them, so listing them is quick."""

_TOPICS = {
    "moments": ("correlated-sum", "jensen-gap"),
    "distributions": ("binomial", "poisson-tail", "gnp-degree"),
    "sampling": ("sampling-sd", "sample-size", "relu-bias"),
    "likelihood": ("bernoulli-mle", "gaussian-nll", "bce-loss"),
    "layers": ("layer-shapes", "forward-pass", "backpropagation"),
    "softmax": ("softmax-cross-entropy", "softmax-gradient", "double-softmax"),
    "logistic": ("sigmoid", "bce-gradient", "logistic-gradient", "irls-step"),
    "descent": ("gradient-step", "step-size", "steps-to-tolerance"),
    "quadratics": ("quadratic-minimizers",),
    "newton": ("newton-1d", "newton-2d"),
    "experiments": ("difference-se",),
}

BUILT_IN = {name: f"{__name__}.{topic}" for topic, names in _TOPICS.items() for name in names}
