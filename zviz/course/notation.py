"""The paper's symbols in LaTeX. On a board each lights its part, and a term has its value."""

import re

_SYMBOLS = {
    "KL": r"\mathrm{KL}",
    "Q": r"\point{posterior}{Q}",
    "P": r"\point{prior}{P}",
    "BETA": r"\point{map}{\beta}",
    "STAR": r"\point{symmetrized}{Q^\star}",
    "PI_Q": r"\point{widths}{\pi_Q}",
    "PI_P": r"\point{prior-widths}{\pi_P}",
    "Q_CUTS": r"\point{cuts}{Q(\cdot|k)}",
    "P_CUTS": r"\point{prior-cuts}{P(\cdot|k)}",
    "AVERAGE": r"\mathbb{E}_{k\sim\pi_Q}",
    "SUM": r"\textstyle\sum_\theta Q(\theta)\log",
    "EQUALS": r"\;\live{rounding}{=}\;",  # with ≈ under it, where the rounded terms do not add up
    "WITHIN": r"@KL(@Q_CUTS\|@P_CUTS)",
    "TOTAL": r"\live{total}{@KL(Q\|P)}",
    "SELECTION": r"\live{selection}{@KL(@PI_Q\|@PI_P)}",
    "REALIZATION": r"\live{realization}{@AVERAGE[@WITHIN]}",
    "Z_PB": r"\mathcal{Z}_{\mathrm{PB}}",
    "Z": r"\live{z}{@Z_PB(Q\|P)}",
}


def written(text: str, **values: object) -> str:
    """A step's text, with a symbol or a value for each @name. An indented line goes on the last."""
    known = _SYMBOLS | values

    def expanded(words: str) -> str:
        return re.sub(r"@([A-Za-z_]+)", lambda name: expanded(str(known[name[1]])), words)

    return re.sub(r"\n +", " ", expanded(text.strip()))
