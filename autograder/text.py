"""Names and numbers, as people and spreadsheets write them."""

import re
import unicodedata


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def number_text(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def read_number(text: str) -> float | None:
    """With a decimal point or comma. None for all else, also `1,000`, which could be either."""
    text = folded(text).lstrip("'")
    is_number = re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?", text)
    is_ambiguous = re.fullmatch(r"[1-9]\d{0,2},\d{3}", text)
    return float(text.replace(",", ".")) if is_number and not is_ambiguous else None
