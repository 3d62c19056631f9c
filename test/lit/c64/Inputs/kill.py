"""Kills save-for-ever.bas again and again, and has cbmconvert read what it leaves."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

program, saves = sys.argv[1], Path(sys.argv[2])
for attempt in range(10):
    with subprocess.Popen([program, "--save-dir", saves], stdin=subprocess.DEVNULL) as process:
        while not list(saves.glob("*.d64")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.01 + attempt * 0.003)
        process.kill()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cbmconvert", "-N", "-d", *saves.glob("*.d64")], cwd=folder, check=True)
        numbers = Path(folder, "state.seq").read_text().split()
    assert len(numbers) == 500 and len(set(numbers)) == 1, numbers
