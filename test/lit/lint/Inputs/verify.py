"""Lints each listing of a test, and compares the findings with the marks in it.

    verify.py TEST SCRATCH [lint options]

A listing begins at a row `=== DIALECT what it shows`. A row that should have findings ends in `#: RULE RULE ...`.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def main() -> int:
    test, scratch, options = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    scratch.mkdir(parents=True, exist_ok=True)
    titles: dict[str, str] = {}
    files: dict[str, list[str]] = defaultdict(list)
    expected: set[tuple[str, int, str]] = set()
    for number, case in enumerate(re.split(r"^=== ", test.read_text(), flags=re.M)[1:]):
        title, *rows = case.rstrip().split("\n")
        file = scratch / f"{number}.bas"
        titles[str(file)] = title
        files[title.split()[0]].append(str(file))
        file.write_text("".join(row.partition("#:")[0].rstrip() + "\n" for row in rows))
        for index, row in enumerate(rows):
            expected |= {(title, index + 1, rule) for rule in row.partition("#:")[2].split()}

    found: set[tuple[str, int, str]] = set()
    for dialect, names in files.items():
        done = subprocess.run(["typein", "lint", "--dialect", dialect, "--format", "json", *options, *names],
                              capture_output=True, text=True)
        if done.returncode > 1 or "error:" in done.stderr:
            sys.exit(done.stderr)
        found |= {(titles[each["file"]], each["row"], each["rule"]) for each in json.loads(done.stdout)}
    for title, position, rule in sorted(expected ^ found):
        print(f"{title}: row {position}: {'extra' if (title, position, rule) in found else 'missing'} {rule}")
    return 0 if titles and expected == found else 1


if __name__ == "__main__":
    sys.exit(main())
