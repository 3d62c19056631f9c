"""live.py KEYS COMMAND...: runs a program on a terminal, typing KEYS (with Python's escapes) until it ends."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

PATIENCE_S = 30
KEY_GAP_S = 1.2  # Two Ctrl-Cs within a second would quit.

keys = sys.argv[1].encode().decode("unicode_escape").encode()
outer, inner = pty.openpty()
fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 40, 100, 0, 0))
with subprocess.Popen(sys.argv[2:], stdin=inner, stdout=inner, env={**os.environ, "TERM": "xterm"}) as process:
    deadline = time.monotonic() + PATIENCE_S
    next_keys = deadline
    while process.poll() is None and time.monotonic() < deadline:
        if select.select([outer], [], [], 0.02)[0]:
            os.read(outer, 65536)
            if next_keys == deadline:  # The first output shows that the terminal is ready.
                next_keys = time.monotonic() + 0.2
        if time.monotonic() >= next_keys:
            os.write(outer, keys)
            next_keys = time.monotonic() + KEY_GAP_S
    process.kill()
sys.exit(process.returncode)
