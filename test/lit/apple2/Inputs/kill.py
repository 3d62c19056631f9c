"""Kills save-for-ever.bas again and again, and has it check what the next run finds."""

import signal
import subprocess
import sys
import time
from pathlib import Path

program, keys, saves = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
keys.write_text("S" * 1_000_000)
command = [program, "--save-dir", str(saves)]
for attempt in range(12):
    with keys.open() as typed, subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL) as process:
        while not list(saves.glob("*.dsk")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.01 + attempt * 0.003)
        process.send_signal(signal.SIGKILL if attempt % 2 else signal.SIGTERM)
    checked = subprocess.run(command, input="C", capture_output=True, text=True)
    assert checked.stdout.split() == ["WHOLE"], checked
