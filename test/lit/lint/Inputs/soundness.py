"""Runs programs with --coverage, and fails if a line that lint calls dead has run.

    soundness.py SCRATCH replays FOLDER    each DIALECT/NAME.bas below FOLDER, with its .keys and .args
    soundness.py SCRATCH random COUNT      so many tangled programs for each dialect, always the same ones
"""

import json
import random
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

DIALECTS = ("zx80", "c64", "applesoft")
NOT_EMULATED = 4


@dataclass
class Case:
    dialect: str
    source: Path
    build_options: list[str] = field(default_factory=list)
    runs: list[list[str]] = field(default_factory=list)


def dead_rows(case: Case) -> set[int]:
    """The rows of the lines that hold code, in every run that is reported dead."""
    command = ["typein", "lint", "--dialect", case.dialect, "--format", "json", "--disable", "all",
               "--enable", "dead-line", str(case.source)]
    rows = case.source.read_text().splitlines()
    dead: set[int] = set()
    for finding in json.loads(subprocess.run(command, capture_output=True).stdout):
        dead.add(finding["row"])
        for index, row in enumerate(rows):
            code = re.match(r"\s*(\d+)(?!\d| *(REM|DATA|:|$))", row, re.I)
            if code and finding["line"] < int(code[1]) <= finding.get("last_line", 0):
                dead.add(index + 1)
    return dead


def rows_run(case: Case, scratch: Path) -> set[int]:
    program, coverage = scratch / "program", scratch / "coverage"
    subprocess.run(["typein", "build", "-w", "-O0", "--dialect", case.dialect, *case.build_options, str(case.source),
                    "-o", str(program)], check=True)
    rows: set[int] = set()
    for options in case.runs:
        done = subprocess.run([str(program), "--trace", str(scratch / "trace"), "--coverage", str(coverage), *options],
                              stdin=subprocess.DEVNULL, capture_output=True)
        assert 0 <= done.returncode <= NOT_EMULATED, (case.source, done.stderr)
        rows |= {int(row) for row, count in re.findall(r"^DA:(\d+),(\d+)", coverage.read_text(), re.M) if int(count)}
    assert rows, f"{case.source} has no coverage"
    return rows


def replays(folder: Path) -> Iterator[Case]:
    for source in sorted(folder.glob("*/*.bas")):
        keys, arguments = source.with_suffix(".keys"), source.with_suffix(".args")
        options = shlex.split(arguments.read_text()) if arguments.exists() else []
        # Lint takes a program to start at its first line.
        if "--goto" not in options:
            yield Case(source.parent.name, source, options, [["--keys", str(keys)] if keys.exists() else []])


def statement(dialect: str, chance: random.Random, lines: list[int]) -> str:
    def line() -> int:
        return chance.choice(lines)

    name, other = chance.choices("IJK", k=2)
    choices = [f"GOTO {line()}", f"GOSUB {line()}", f"GOSUB {line()}", "RETURN", "RETURN", f"FOR {name}=1 TO 3",
               f"NEXT {name}", f"LET {name}={other}+1", "STOP", f"RUN {line()}"]
    if dialect == "zx80":
        choices += [f"GOTO {line()}+10*{name}", f"GOSUB {line()}+20*RND(2)", f"GOSUB {name}*30", "CLEAR", "REM",
                    f"LET {name}=RND(3)", f"GOTO {line()}-30*({name}>{other})"]
        conditions = ["RND(2)=1", f"{name}<3", f"{name}>1 AND {other}<4", f"NOT {name}={other}",
                      f"{name}=1 OR {other}=2"]
    else:
        choices += [f"ON RND(1)*3 GOTO {line()},{line()}", f"ON RND(1)*3 GOSUB {line()},{line()}", "NEXT", "PRINT 1/K"]
        conditions = ["RND(1)<.5", "RND(1)<.5", f"{name}<3"]
        choices += ["CLR"] if dialect == "c64" else ["CLEAR", "POP", "POP", f"ONERR GOTO {line()}", "RESUME",
                                                     "CALL -3288:RETURN", "PRINT ASC(A$)"]
    condition = f"IF {chance.choice(conditions)} THEN " if chance.random() < 0.5 else ""
    return condition + chance.choice(choices)


def random_programs(count: int, scratch: Path) -> Iterator[Case]:
    for dialect in DIALECTS:
        for seed in range(count):
            chance = random.Random(f"{dialect} {seed}")
            lines = list(range(10, chance.randrange(120, 300), 10))
            opening = "1 LET I=1\n2 LET J=2\n3 LET K=0\n"
            if dialect == "applesoft" and seed % 2:
                opening += f"4 ONERR GOTO {chance.choice(lines)}\n"
            source = scratch / f"{dialect}-{seed}.bas"
            source.write_text(opening + "".join(f"{line} {statement(dialect, chance, lines)}\n" for line in lines))
            yield Case(dialect, source, ["--stop-after", "2000"], [["--seed", str(run)] for run in range(1, 9)])


def main() -> int:
    scratch, kind, argument = Path(sys.argv[1]).resolve(), sys.argv[2], sys.argv[3]
    scratch.mkdir(parents=True, exist_ok=True)
    linted = played = claimed = wrong = 0
    for case in replays(Path(argument)) if kind == "replays" else random_programs(int(argument), scratch):
        linted += 1
        if not (dead := dead_rows(case)):
            continue
        played += 1
        claimed += len(dead)
        if ran := dead & rows_run(case, scratch):
            wrong += len(ran)
            print(f"{case.source}: rows {sorted(ran)} were called dead, but ran")
    print(f"{linted} programs, {played} with dead lines, {claimed} dead lines, {wrong} of them ran")
    return 0 if claimed and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
