"""The results of one machine: a JSON file with a part for each benchmark. Times are microseconds."""

import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "bench" / "results"

Results = dict[str, Any]
Times = dict[str, dict[str, float]]  # by case, then library


def read(path: Path) -> Results:
    results: Results = json.loads(path.read_text())
    return results


def write(path: Path, results: Results) -> None:
    """One line for each case, with four significant digits."""
    rounded = json.loads(json.dumps(results), parse_float=lambda text: float(f"{float(text):.4g}"))
    parts = []
    for name, part in rounded.items():
        lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        parts.append(f'"{name}": {{\n' + ",\n".join(lines) + "\n}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(parts) + "\n}\n")
