import re
from pathlib import Path


def test_the_examples_run() -> None:
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    examples = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert examples
    exec("".join(examples), {})  # noqa: S102
