"""Dot charts of ratios on a logarithmic axis, as SVG. Their own background suits any page."""

import math
from dataclasses import dataclass
from html import escape

PANEL_WIDTH, LABEL_WIDTH, ROW_HEIGHT, TOP = 450, 108, 20, 62
INK, GRID, PAPER, BEHIND = "#24292f", "#d8dee4", "#ffffff", "#f6ecec"
# Each series has a shape as well as a colour.
MARKS = (
    ("#0072b2", "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z"),
    ("#d55e00", "m-4-4h8v8h-8z"),
    ("#009e73", "m0-5.5l5.5 9.5h-11z"),
    ("#aa4499", "m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z"),
)


@dataclass(frozen=True)
class Panel:
    title: str
    rows: list[str]
    series: dict[str, dict[str, float]]  # by name, then row


def text(x: float, y: float, words: str, anchor: str = "start", weight: int = 400) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} font-weight="{weight}">{escape(words)}</text>'


def mark(x: float, y: float, series: int) -> str:
    colour, outline = MARKS[series]
    return f'<path d="M{x:.1f} {y:.1f}{outline}" fill="{colour}" fill-opacity=".85"/>'


def draw_panel(panel: Panel, left: int) -> list[str]:
    powers = [math.log2(value) for values in panel.series.values() for value in values.values()]
    low, high = min(math.floor(min(powers)), -1), max(math.ceil(max(powers)), 1)
    start, bottom = left + LABEL_WIDTH, TOP + ROW_HEIGHT * len(panel.rows)

    def across(power: float) -> float:
        return start + (power - low) / (high - low) * (PANEL_WIDTH - LABEL_WIDTH - 24)

    parts = [
        text(left + 14, 24, panel.title, weight=600),
        f'<path d="M{start} {TOP}H{across(0):.1f}V{bottom}H{start}z" fill="{BEHIND}"/>',
    ]
    for power in range(low, high + 1):
        colour = GRID if power else INK
        parts.append(f'<path d="M{across(power):.1f} {TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(text(across(power), bottom + 16, f"{2.0**power:g}x", "middle"))
    heights = {row: TOP + ROW_HEIGHT * (at + 0.5) for at, row in enumerate(panel.rows)}
    for row, y in heights.items():
        parts.append(text(start - 8, y + 4, row, "end"))
        parts.append(f'<path d="M{start} {y}H{across(high):.1f}" stroke="{GRID}"/>')
    legend = left + 20.0
    for at, (name, values) in enumerate(panel.series.items()):
        parts += [mark(legend, 44, at), text(legend + 10, 48, name)]
        legend += 40 + 6.5 * len(name)
        parts += [mark(across(math.log2(value)), heights[row], at) for row, value in values.items()]
    return parts


def draw(panels: list[Panel], caption: str) -> str:
    width = PANEL_WIDTH * len(panels)
    height = TOP + ROW_HEIGHT * max(len(panel.rows) for panel in panels) + 50
    style = f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}"'
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>',
        f"<title>{escape(caption)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        *(part for at, panel in enumerate(panels) for part in draw_panel(panel, PANEL_WIDTH * at)),
        text(width / 2, height - 12, caption, "middle"),
    ]
    return "\n".join([*parts, "</svg>\n"])
