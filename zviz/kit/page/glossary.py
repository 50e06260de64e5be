"""The words that the app uses, each in terms of the ones before it."""

import re

# A heading, the words that can be tapped for it, and its meaning.
_ENTRIES = (
    ("Sample", "", "The examples that we learn from, such as last year's students."),
    (
        "Parameter",
        "parameters?",
        "A parameter is a number that learning may set, such as a rule's cut-off.",
    ),
    (
        "Configuration, θ",
        "configurations?",
        "A configuration is one way to set all of a model's numbers. In our example it is one "
        "rule, such as “predict a pass from 2 hours on”.",
    ),
    ("Prior, P", "prior", "The prior, P, is our belief in each rule before we see the sample."),
    (
        "Posterior, Q",
        "posterior",
        "The posterior, Q, is our belief in each rule after we have seen the sample.",
    ),
    (
        "KL divergence, KL(Q‖P)",
        "KL(?: divergence)?",
        "The KL divergence measures how far our belief has moved from P to Q. It is the sum of "
        "q · log(q / p) over all rules, and it is 0 only if the belief has not moved.",
    ),
    (
        "Nat and bit",
        "nats?",
        "The nat is the unit of a KL with the natural logarithm. With base 2, the unit is the bit.",
    ),
    (
        "Risk",
        "(?:true )?risk",
        "The risk is the chance of a wrong prediction. We can measure it on the sample, where it "
        "is called the empirical risk. The true risk is the one on new data.",
    ),
    (
        "Certificate",
        "certificates?",
        "A certificate is a guarantee, worked out from the sample alone, that the error rate on "
        "new data is at most some number. It misses on a small share of samples, usually set at "
        "5%. That share is called δ.",
    ),
    (
        "PAC-Bayes bound",
        "PAC-Bayes bound",
        "A PAC-Bayes bound is a formula for a certificate. A larger KL makes it weaker, and a "
        "larger sample makes it stronger. PAC stands for “probably approximately correct”.",
    ),
    (
        "Behavior",
        "behaviors?",
        "A rule's behavior is what it predicts for every possible input. Rules that always agree "
        "have the same behavior.",
    ),
    (
        "Fiber",
        "fibers?",
        "A fiber is the group of all rules that have one behavior. We often draw it as a column.",
    ),
    (
        "Behavior selection",
        "(?:behavior )?selection",
        "Behavior selection is the part of the KL that comes from changing our belief in whole "
        "behaviors: the widths of the columns. It is always blue.",
    ),
    (
        "Realization",
        "realization",
        "Realization is the part of the KL that comes from choosing among rules that agree: the "
        "cuts inside the columns. It changes no prediction, and it is always orange.",
    ),
    (
        "Z-information, Z",
        "Z",
        "Z is behavior selection minus the whole KL. So it is minus realization, and it is never "
        "positive.",
    ),
    (
        "Symmetrized posterior, Q★",
        "Q★",
        "Q★ has the widths of Q and the cuts of P. It predicts exactly as Q does, with the "
        "smallest possible KL.",
    ),
    (
        "Classical bound",
        "classical bound",
        "The classical bound is the certificate that we get from the whole KL.",
    ),
    (
        "Behavior-level bound",
        "behavior-level bound",
        "The behavior-level bound is the certificate that we get when we leave realization out.",
    ),
    ("Vacuous", "vacuous", "A certificate of 1 or more is vacuous: it guarantees nothing."),
    (
        "Gibbs posterior",
        "Gibbs posterior",
        "The Gibbs posterior is the prior, tilted toward the rules that fit the sample. No Q fits "
        "better with so little KL.",
    ),
    (
        "Entropy",
        "entropy",
        "The entropy of Q says how spread out it is. It is the average of log(1/Q) under Q.",
    ),
    (
        "Orbit",
        "orbits?",
        "An orbit is the set of copies that a symmetry, such as reordering a network's units, "
        "makes of one configuration. It lies inside a fiber.",
    ),
)
GLOSSARY = {heading: meaning for heading, _, meaning in _ENTRIES}

# The later ones first, as “behavior selection” is no “behavior”.
_TAPPED = [(words, meaning) for _, words, meaning in reversed(_ENTRIES) if words]
_WORD = re.compile(rf"(?<![\w-])(?:{'|'.join(f'((?i:{w}))' for w, _ in _TAPPED)})(?![\w(-])")


def with_meanings(text: str, seen: set[str]) -> list[tuple[str, str]]:
    """Split a text into (piece, meaning) pairs. Only glossary words not yet `seen` have one."""
    pieces, start = [], 0
    for found in _WORD.finditer(text):
        if (meaning := _TAPPED[(found.lastindex or 1) - 1][1]) not in seen and found[0] != "z":
            seen.add(meaning)
            pieces += [(text[start : found.start()], ""), (found[0], meaning)]
            start = found.end()
    return [*pieces, (text[start:], "")]
