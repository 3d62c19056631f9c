"""dots.py MACHINE PICTURE X,Y,WIDTH...: prints runs of a screenshot's dots, each as its colour's number in hex.

Places count from the top left of the first character cell, so those in the border are negative.
"""

import struct
import sys
import zlib
from pathlib import Path

C64 = "000000 ffffff 813338 75cec8 8e3c97 56ac4d 2e2c9b edf171 8e5029 553800 c46c71 4a4a4a 7b7b7b a9ff9f 706deb b2b2b2"
GR = "000000 e31e60 604ebd ff44fd 00a360 9c9c9c 14cffd d0c3ff 607203 ff6a3c 9c9c9c ffa0d0 14f53c d0dd8d 72ffd0 ffffff"
MACHINES = {"c64": (C64, 320, 200), "applesoft": (GR, 280, 192), "zx80": ("000000 ffffff", 256, 192)}

palette, inner_width, inner_height = MACHINES[sys.argv[1]]
png = Path(sys.argv[2]).read_bytes()
width, height = struct.unpack_from(">II", png, 16)
rows = zlib.decompressobj().decompress(png[png.index(b"IDAT") + 4:])  # True colour, with no filters.
for run in sys.argv[3:]:
    x, y, length = map(int, run.split(","))
    start = (y + (height - inner_height) // 2) * (1 + 3 * width) + 1 + 3 * (x + (width - inner_width) // 2)
    colours = [rows[at:at + 3].hex() for at in range(start, start + 3 * length, 3)]
    print(f"{x},{y}:", "".join(f"{palette.split().index(colour):x}" for colour in colours) + ";")
