"""PAC-Bayes certificates, and learning problems whose true risk is known."""
