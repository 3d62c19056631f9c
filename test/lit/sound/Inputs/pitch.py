"""pitch.py FILE.wav: prints the pitch and the length of each sound between silences."""

import array
import sys
import wave

LOUD = 1500
LONGEST_PERIOD_S = 0.02
FEWEST_PERIODS = 10

with wave.open(sys.argv[1]) as file:
    rate = file.getframerate()
    samples = array.array("h", file.readframes(file.getnframes()))

# The times at which the wave swings from loudly low to loudly high, grouped by sound.
sounds: list[list[float]] = []
was_low = False
for index, sample in enumerate(samples):
    if was_low and sample > LOUD:
        if not sounds or index / rate - sounds[-1][-1] > LONGEST_PERIOD_S:
            sounds.append([])
        sounds[-1].append(index / rate)
    if abs(sample) > LOUD:
        was_low = sample < 0

for rises in sounds:
    if len(rises) > FEWEST_PERIODS:
        settled = rises[len(rises) // 4:-2]
        print(f"{(len(settled) - 1) / (settled[-1] - settled[0]):.0f} Hz for {rises[-1] - rises[0]:.1f} s")
print("end")
