"""Numbers, tables and paragraphs as the pages show them."""

import textwrap
from collections.abc import Iterable, Sequence

NAMES = {
    "lockstep": "Lockstep",
    "memcpy": "copy",
    "eigen": "Eigen",
    "eigen_int32": "Eigen, int32",
    "numpy": "NumPy",
    "loop": "hand loop",
    "torch": "PyTorch",
    "jax": "JAX",
}


def name_of(library: str) -> str:
    return NAMES.get(library, library)


def figure(value: float | None) -> str:
    """Three significant digits, or all that stand before the point."""
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def ratio(value: float | None) -> str:
    if value is None or value >= 10:
        return figure(value)
    return f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"


def bold(text: str) -> str:
    return f"**{text}**" if text else ""


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column is text, and the others are numbers."""
    lines = (titles, ["---", *["---:"] * (len(titles) - 1)], *rows)
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 104, subsequent_indent=indent, break_on_hyphens=False)


def blocks(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
