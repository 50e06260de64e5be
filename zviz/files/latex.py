"""The split as a LaTeX table that plain pdflatex compiles, with no packages."""

import math
import re
import unicodedata

from zviz.core.finite.overview import heaviest
from zviz.core.finite.split import contributions
from zviz.space.generated import FiniteSpace
from zviz.text import divergence, first_few, fixed, quoted

_ROWS = 48
_LINES = 32  # on a page
_NAME_EMS = 7  # what the other columns leave of an article's width


def _commands(letters: str, names: str, form: str) -> dict[str, str]:
    return {letter: form % name for letter, name in zip(letters, names.split(), strict=True)}


_WRITTEN = {
    **{letter: f"\\{letter}" for letter in "&%$#_{}"},
    **{letter: f"${letter}$" for letter in "<>|"},
    **{letter: f"{{{letter}}}" for letter in "[]*"},  # these would extend the previous row's \\
    **_commands("\\~^…", "textbackslash textasciitilde textasciicircum ldots", r"\%s{}"),
    **_commands("ßæÆøØœŒłŁı§£", "ss ae AE o O oe OE l L i S pounds", r"\%s{}"),
    **_commands("‘’“”–—", "` ' `` '' -- ---", "%s"),
    **_commands("−′°οΑΒΕΖΗΙΚΜΝΟΡΤΧ", r"- ' ^\circ o A B E Z H I K M N O P T X", "$%s$"),
    **_commands(
        "αβγδεϵζηθϑικλμµνξπρσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
        "alpha beta gamma delta varepsilon epsilon zeta eta theta vartheta iota kappa lambda mu mu "
        "nu xi pi rho sigma varsigma tau upsilon varphi phi chi psi omega Gamma Delta Theta Lambda "
        "Xi Pi Sigma Upsilon Phi Psi Omega",
        r"$\%s$",
    ),
    **_commands(
        "≤≥≠≈≡∼±×÷·•★☆⋆∗∘∞→←↔↦⇒⇔↑↓¬∧∨⊕⊗∈∉⊂⊆∪∩∅∀∃∑∏√∂∇‖⊥⊤ℓ♠♥♦♣",
        "leq geq neq approx equiv sim pm times div cdot bullet star star star ast circ infty to "
        "leftarrow leftrightarrow mapsto Rightarrow Leftrightarrow uparrow downarrow neg wedge vee "
        "oplus otimes in notin subset subseteq cup cap emptyset forall exists sum prod surd "
        "partial nabla Vert bot top ell spadesuit heartsuit diamondsuit clubsuit",
        r"$\%s$",
    ),
    "⁄": "/",
}
_ACCENTS = _commands(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
    "` ' ^ ~ = u . \" r H v d c",
    "\\%s",
)
_SCRIPTS = {"<sub>": "textsubscript", "<super>": "textsuperscript"}


def latex_table(space: FiniteSpace, unit: str) -> str:
    """A row for each fiber; past 48, the heaviest and one row for all others."""
    split = space.split
    q, p, sizes = split.q.masses, split.p.masses, split.partition.sizes
    shares = contributions(split)
    shown = _shown_fibers(space)
    others = sorted(set(range(len(q))) - set(shown))

    wraps = any(_ems(space.label(fiber)) > _NAME_EMS for fiber in shown)

    def row(label: str, fibers: list[int] | slice, *terms: float | None) -> str:
        masses = (fixed(each[fibers].sum(), 4) for each in (p, q))
        amounts = (divergence(t, unit, 4) for t in terms or (s[fibers].sum() for s in shares))
        cells = map(_escaped, (str(sizes[fibers].sum()), *masses, *amounts))
        name = _wrapping(label) if wraps else _escaped(label)
        return " & ".join((name, *cells)) + r" \\"

    # A tabular cannot break across pages, so a tall table comes in several.
    tables: list[list[str]] = [[]]
    lines = 0
    for label, fibers in [
        *((space.label(k), [k]) for k in shown),
        *([("All others", others)] if others else []),
    ]:
        height = math.ceil(1.3 * _ems(label) / _NAME_EMS) if wraps else 1
        if (lines := lines + height) > _LINES and tables[-1]:
            tables, lines = [*tables, []], height
        tables[-1].append(row(label, fibers))
    total = _escaped(divergence(split.total, unit, 4))
    tables[-1] += [
        r"\hline",
        row("Sum", slice(None), split.selection, split.realization),
        rf"\multicolumn{{6}}{{r@{{}}}}{{$\mathrm{{KL}}(Q \| P)$: {total} {unit}}} \\",
    ]
    head = [
        rf"\begin{{tabular}}{{@{{}}{f'p{{{_NAME_EMS}em}}' if wraps else 'l'}rrrrr@{{}}}}",
        r"\hline",
        r"Behavior & Members & $\pi_P$ & $\pi_Q$ & Selection & Realization \\ \hline",
    ]
    return "\n".join("\n".join([*head, *rows, r"\hline", r"\end{tabular}", ""]) for rows in tables)


def latex_warning(space: FiniteSpace) -> str:
    letters = unicodedata.normalize("NFC", "".join(map(space.label, _shown_fibers(space))))
    lost = [quoted(letter) for letter in dict.fromkeys(letters) if _written(letter) is None]
    return f"pdflatex cannot write {first_few(lost)}: the LaTeX table has ? there." if lost else ""


def _shown_fibers(space: FiniteSpace) -> list[int]:
    return sorted(heaviest(space.split.q.masses + space.split.p.masses, _ROWS).tolist())


def _ems(text: str) -> float:
    """A text's width in ems, estimated on the high side."""
    narrow = sum(
        each.isascii() and each not in "mw%&#@+=<>" and not each.isupper() for each in text
    )
    return 0.56 * narrow + 1.05 * (len(text) - narrow)


def _wrapping(label: str) -> str:
    """A label as LaTeX that wraps. A word that is too long for a line may break anywhere."""
    words = (
        r"\penalty999 ".join(map(_escaped, word)) if _ems(word) > _NAME_EMS else _escaped(word)
        for word in unicodedata.normalize("NFC", label).split()
    )
    return rf"\raggedright {' '.join(words)}"


def _escaped(text: str) -> str:
    written = "".join(_written(letter) or "?" for letter in unicodedata.normalize("NFC", text))
    return re.sub("-(?=-)", "-{}", written) if "--" in text else written


def _written(letter: str) -> str | None:
    if letter in _WRITTEN or letter.isascii():
        return _WRITTEN.get(letter, letter)
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if marks and base.isascii() and base.isalpha() and set(marks) <= _ACCENTS.keys():
        return f"{_ACCENTS[marks[0]]}{{{base}}}" if len(marks) == 1 else None
    plain = unicodedata.normalize("NFKC", letter)
    parts = [] if plain == letter else [_written(each) for each in plain]
    if not parts or None in parts:
        return None
    text = "".join(filter(None, parts))
    script = _SCRIPTS.get(unicodedata.decomposition(letter).partition(" ")[0])
    return f"\\{script}{{{text}}}" if script else text
