"""Prints the C++ examples of Markdown pages, and their table of Eigen's operations, as tests.

Usage: pages.py LANGUAGE PAGE...   Takes the code blocks marked with that language.
"""

import re
import sys
from pathlib import Path

EXAMPLE = re.compile(rf"^```{sys.argv[1]}\n(.*?)^```", re.MULTILINE | re.DOTALL)
ROW = re.compile(r"^\| [a-z][^|]* \| `([^`]+)` \| `([^`]+)` \|$", re.MULTILINE)


def print_tests(page: Path) -> None:
    text = page.read_text()
    for found in (*EXAMPLE.finditer(text), *ROW.finditer(text)):
        line = text.count("\n", 0, found.start(1)) + 1
        print(f"PAGE_TEST({page.stem.replace('-', '_')}, line_{line}) {{")
        print(f'#line {line} "{page}"')
        print(found[1] if found.re is EXAMPLE else f"EXPECT_SAME(({found[1]}), ({found[2]}));")
        print("}")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        print_tests(Path(name))
