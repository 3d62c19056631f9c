"""Reads a --profile report, and fails unless its cycles are within 15% of the argument."""

import re
import sys

wanted = int(sys.argv[1])
found = re.search(r"cycles (\d+)", sys.stdin.read())
if not found or abs(int(found[1]) - wanted) > 0.15 * wanted:
    sys.exit(f"counted {found and found[1]} cycles, and the ROM takes {wanted}")
