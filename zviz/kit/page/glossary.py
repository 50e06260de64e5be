"""The words that the app uses, each in terms of the ones before it."""

GLOSSARY = {
    "Configuration, θ": "One setting of a model's parameters.",
    "Behavior": "What a configuration predicts, on every input. The behavior map gives each "
    "configuration its behavior.",
    "Fiber": "All configurations that share one behavior: a column of a mosaic.",
    "Prior, P": "A distribution over configurations, fixed before seeing the data.",
    "Posterior, Q": "The distribution over configurations that learning ends with.",
    "KL divergence, KL(Q‖P)": "The average of log(Q/P) under Q: 0 if Q is P, and ∞ if Q uses "
    "what P rules out. It is in nats for the natural logarithm, and in bits for base 2.",
    "Entropy": "The average of log(1/Q) under Q: how spread out Q is, whatever P may be.",
    "Behavior selection": "The KL between the masses that Q and P give to the fibers: the price "
    "of the widths. Always blue.",
    "Realization": "The KL between Q and P inside a fiber, averaged under Q: the price of the "
    "cuts. Always orange.",
    "Z-information, Z": "Minus the realization term. It is never positive.",
    "Symmetrized posterior, Q★": "Q's widths with P's cuts: the cheapest posterior that behaves "
    "as Q does.",
    "Risk": "The average loss of a configuration drawn from Q: its chance of a wrong answer, or "
    "its squared error. Empirical risk is measured on the sample, and true risk on all data.",
    "Certificate": "A limit on the true risk, computed from a sample of n examples. It may be "
    "wrong on a share δ of all samples, and is vacuous if it says 1 or more.",
    "PAC-Bayes": "A certificate for every Q at once, which grows with Q's empirical risk and its "
    "KL. PAC is “probably approximately correct”.",
    "Gibbs": "The Gibbs posterior is P tilted toward good fits: no Q has less empirical risk for "
    "as little KL. The Gibbs classifier draws from Q for each prediction.",
    "Orbit": "The configurations that a symmetry, such as shuffling hidden units, turns one "
    "into. An orbit lies inside a fiber.",
}
