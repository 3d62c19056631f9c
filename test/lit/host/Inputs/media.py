"""Describes a PNG or WAV file, as Python's own decoders read it."""

import struct
import sys
import wave
import zlib
from pathlib import Path


def describe_png(data: bytes) -> str:
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    chunks = {}
    at = 8
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at:at + 4], "big")
        assert zlib.crc32(data[at + 4:end]) == int.from_bytes(data[end:end + 4], "big")
        chunks[data[at + 4:at + 8]] = data[at + 8:end]
        at = end + 4
    width, height = struct.unpack(">2I", chunks[b"IHDR"][:8])
    rows = zlib.decompress(chunks[b"IDAT"])
    assert len(rows) == height * (1 + 3 * width)
    red, green, blue = rows[1:4]
    return f"{width}x{height}, border {'red' if red > max(green, blue) else 'not red'}"


def describe_wav(path: Path) -> str:
    with wave.open(str(path)) as sound:
        frames = sound.readframes(sound.getnframes())
        assert len(frames) == 2 * sound.getnframes() == path.stat().st_size - 44
        return f"{sound.getframerate()} Hz, {sound.getnframes() / sound.getframerate():.1f} s, " + (
            "sound" if len(set(frames)) > 16 else "silence")


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        print(describe_png(file.read_bytes()) if file.suffix == ".png" else describe_wav(file))
