"""What goes wrong in a typed rule, and where."""

from dataclasses import dataclass

MAX_CHARACTERS = 500


class RuleError(ValueError):
    """`span` is the stretch of the typed text that is at fault."""

    def __init__(self, cause: str, typed: "Typed", span: tuple[int, int]) -> None:
        super().__init__(f"In the {typed.role}: {cause}")
        self.typed, self.span = typed, span


@dataclass(frozen=True)
class Typed:
    """The text of one box. Its `role`, such as "behavior", names it in messages."""

    role: str
    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise ValueError(f"The {self.role} must be a text, not a {type(self.text).__name__}.")
        if len(self.text) > MAX_CHARACTERS:
            raise self.mistake(
                f"there are {len(self.text):,} characters, and the limit is {MAX_CHARACTERS}."
            )

    def mistake(self, cause: str, start: int = 0, end: int = 0) -> RuleError:
        """A {} in `cause` becomes the stretch at fault."""
        culprit = "".join(each if each.isprintable() else "\ufffd" for each in self.text[start:end])
        shown = culprit if len(culprit) <= 40 else f"{culprit[:39]}…"
        return RuleError(cause.replace("{}", f"“{shown}”"), self, (start, end))
