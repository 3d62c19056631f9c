"""Seeded random programs for the two Microsoft dialects, made to find faults in the optimiser.

Every program ends. Its loops are left by GOTO, share their NEXTs, call subroutines that recurse, and now and then
meet an error half-way; its numbers sit at the edges of 2^15, 2^24 and 2^32. Half of them also print, read DATA, draw,
touch chips and their own variables, and run machine code there.
"""

import random
from collections.abc import Callable

WHOLE = ["A", "B", "C", "D"]
REAL = ["X", "Y", "Z"]
SHORT = ["M%", "N%"]
TEXT = ["A$", "B$", "C$"]
COUNTERS = ["I", "J", "K"]
EDGES = ["255", "256", "32767", "32768", "65535", "65536", "16777215", "16777216", "16777217", "2147483647",
         "2147483648", "4294967295", "4294967296", "46341", "1E9"]
FRACTIONS = [".5", ".1", "1.25", ".117", "3.3", "1E-9", "2.5E5", "7.999999999"]
RELATIONS = ["<", ">", "=", "<>", "<=", ">="]
FREE_RAM = 24576
CODE = FREE_RAM + 1024
ADD_THREE = [173, 1, 98, 24, 105, 3, 141, 1, 98, 96]  # To the byte at H+1.
CHANGE_A = [160, 3, 177, 0, 73, 16, 145, 0, 96]  # Flips a bit of the first variable, through the pointer in place of 0.


class Writer:
    """Builds one program. Lines hold {labels}, which `listing` turns into numbers."""

    def __init__(self, seed: int, dialect: str) -> None:
        self.random = random.Random(seed)
        self.is_apple = dialect == "applesoft"
        self.variables_pointer = 105 if self.is_apple else 45
        self.risk = self.random.choice([0, 0, 0.01, 0.04, 0.1])
        self.uses_memory = self.chance(0.3)
        self.goes_outside = self.chance(0.5)
        self.lines: list[str] = []
        self.labels: dict[str, int] = {}
        self.label_count = 0
        self.counters: list[str] = []
        self.routines: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def one_of(self, *words: str) -> str:
        return self.random.choice(words)

    def small(self, least: int = 0, most: int = 9) -> str:
        return str(self.random.randint(least, most))

    def new_label(self) -> str:
        self.label_count += 1
        return f"L{self.label_count}"

    def place(self, label: str) -> None:
        self.labels[label] = len(self.lines) + 1
        self.lines.append("REM")

    def listing(self) -> str:
        return "".join(f"{number} {line.format(**self.labels)}\n" for number, line in enumerate(self.lines, 1))

    # Expressions

    def below(self, limit: int) -> str:
        """From 0 to limit - 1, unless a risk is taken."""
        if self.chance(self.risk):
            return self.whole(1)
        if self.counters and limit > 9 and self.chance(0.5):
            return f"ABS({self.one_of(*self.counters)})"
        name = self.one_of(*WHOLE, *self.counters)
        return self.one_of(self.small(0, min(limit - 1, 9)), f"{name}-INT({name}/{limit})*{limit}")

    def element(self, array: str) -> str:
        return f"G({self.below(4)},{self.below(12)})" if array == "G" else f"{array}({self.below(12)})"

    def whole(self, depth: int) -> str:
        if depth == 0:
            if self.chance(self.risk * 2):
                return self.one_of(*EDGES)
            return self.one_of(self.small(), self.small(1, 300), *WHOLE, *SHORT, *self.counters, *self.counters)

        def inner() -> str:
            return self.whole(self.random.randrange(depth))

        return self.pick(
            lambda: f"{inner()}{self.one_of('+', '-')}{inner()}",
            lambda: f"({inner()}{self.one_of('+', '-', '*')}{inner()})",
            lambda: f"INT({inner()}/{self.one_of(self.small(1), '-3', '256', f'(ABS({inner()})+1)')})",
            lambda: f"INT({self.real(depth - 1)})",
            lambda: f"({self.condition(depth - 1)})",
            lambda: f"(({self.below(200)}) {self.one_of('AND', 'OR')} {self.one_of(self.small(), '-8', *SHORT)})",
            lambda: f"{self.one_of('ABS', 'SGN', '-', 'FNW')}({inner()})",
            lambda: self.element(self.one_of("P", "Q%", "G")),
            lambda: self.one_of(f"LEN({self.text(1)})", f'ASC({self.text(1)}+"Z")'),
            lambda: f"PEEK({self.address()})" if self.uses_memory else inner())

    def real(self, depth: int) -> str:
        if depth == 0:
            return self.one_of(*REAL, *REAL, self.one_of(*FRACTIONS), self.whole(0), "RND(1)")

        def inner() -> str:
            return self.real(self.random.randrange(depth))

        return self.pick(
            lambda: f"{inner()}{self.one_of('+', '-', '*')}{inner()}",
            lambda: f"({inner()}{self.one_of('+', '-')}{inner()})",
            lambda: f"{inner()}/{inner() if self.chance(self.risk) else self.one_of('3', '7', '10', '2', '-.3')}",
            lambda: f"{self.whole(depth - 1)}/{self.small(1)}",
            lambda: f"({self.binary_fraction()}{self.one_of('+', '-', '*')}{self.binary_fraction()})",
            lambda: f"{self.one_of('SIN', 'COS', 'ATN', 'ABS', '-', 'FNR')}({inner()})",
            lambda: f"{self.one_of('SQR', 'LOG')}(ABS({inner()})+1)",
            lambda: f"({self.below(9)})^2",
            lambda: f"VAL(LEFT$(STR$({inner()}),{self.small(1, 12)}))",
            lambda: self.element("R"))

    def binary_fraction(self) -> str:
        scale = self.one_of("/2", "/8", "/65536", "*.5", "*.25/4", "")
        return self.one_of(".5", "1.75", f"{self.whole(0)}{scale}", f"({self.whole(1)}){scale}")

    def condition(self, depth: int) -> str:
        if depth > 0 and self.chance(0.3):
            left, right = self.condition(depth - 1), self.condition(depth - 1)
            return self.one_of(f"{left} AND {right}", f"{left} OR {right}", f"NOT ({left})")
        side = self.random.choice([self.whole, self.whole, self.real, self.text])
        return f"({side(min(depth, 1))}){self.one_of(*RELATIONS)}({side(0)})"

    def text(self, depth: int) -> str:
        if depth == 0:
            return self.one_of(*TEXT, *TEXT, '"AB"', '""', '"HELLO WORLD"', self.element("S$"))
        inner = self.text(self.random.randrange(depth))
        return self.pick(
            lambda: f"{inner}+{self.text(0)}",
            lambda: f"{self.one_of('LEFT$', 'RIGHT$')}({inner},{self.below(20)}+{int(self.is_apple)})",
            lambda: f"MID$({inner},{self.below(12)}+1{self.one_of('', ',1', ',' + self.below(5))})",
            lambda: f"CHR$(65+{self.below(26)})",
            lambda: f"STR$({self.whole(0)})")

    def address(self) -> str:
        return f"{self.one_of(str(FREE_RAM), 'H')}+{self.below(300)}"

    # Statements

    def assignment(self) -> str:
        name = self.one_of(*WHOLE)
        modulus = self.one_of("97", "1000", "65537", "999983")
        real = self.one_of(*REAL)
        return self.pick(
            lambda: f"{name}={self.whole(2)}:{name}={name}-INT({name}/{modulus})*{modulus}",
            lambda: f"{name}={name}{self.one_of('+', '-')}{self.whole(1)}",
            lambda: f"IF {self.one_of(f'{name}/3=INT({name}/3)', f'INT({name}/3)={name}/3')} THEN {name}={name}/3",
            lambda: f"{name}={self.real(1) if self.chance(self.risk) else self.whole(0)}",
            lambda: f"{real}={self.real(2)}:IF ABS({real})>1E6 THEN {real}=1/{real}",
            lambda: f"{self.one_of(*SHORT, self.element('Q%'))}={self.below(1000)}{self.one_of('', '-500', '+.5')}",
            lambda: f"{self.element(self.one_of('P', 'G'))}={self.below(1000)}",
            lambda: f"{self.element('R')}=SIN({self.real(1)})",
            lambda: f"{self.one_of(*TEXT, self.element('S$'))}={self.stored_text()}",
            lambda: f"{self.one_of('U', 'V')}{self.small()}={self.whole(0)}",
            lambda: f"POKE {self.address()},{self.below(256)}" if self.uses_memory else f"{name}={name}+1")

    def outside(self) -> str:
        name = self.one_of(*WHOLE)
        call = "CALL" if self.is_apple else "SYS"
        current_line = 117 if self.is_apple else 57
        return self.pick(
            lambda: f'PRINT {self.one_of(self.whole(1), self.real(1), self.text(1))}" "{self.whole(0)}";";',
            lambda: f"RESTORE:READ {self.one_of(name, *SHORT, self.element('P'))},{self.one_of(*REAL, *TEXT)}",
            lambda: f"RESTORE:READ {name},{name},{self.one_of(*TEXT, self.element('S$'))}",
            lambda: f"{call} {self.one_of(str(CODE), str(CODE + len(ADD_THREE)))}:{name}={name}+PEEK(H+1)",
            lambda: f"{name}={name}+USR({self.whole(1)})-{self.one_of(*WHOLE)}:{name}={name}-INT({name}/97)*97",
            lambda: f"POKE {self.variables()}+{self.one_of('3', '10')},{self.below(100)}",
            lambda: f"{name}=PEEK({self.variables()}+{self.one_of('2', '9')})+PEEK({current_line})",
            self.picture if self.is_apple else self.chip,
            self.picture if self.is_apple else self.chip)

    def variables(self) -> str:
        return f"PEEK({self.variables_pointer})+256*PEEK({self.variables_pointer + 1})"

    def chip(self) -> str:
        name = self.one_of(*WHOLE)
        return self.one_of(f"POKE 53280,{self.below(16)}:{name}={name}+(PEEK(53280) AND 15)",
                           f"POKE 53248,{self.below(256)}:{self.one_of(name, *SHORT, *REAL)}=PEEK(53248)",
                           f"IF PEEK(56320)>{self.below(256)} THEN {name}={name}+1",
                           f"POKE 55296+{self.below(300)},{self.below(16)}")

    def picture(self) -> str:
        name = self.one_of(*WHOLE)
        return self.one_of(f"HCOLOR={self.below(8)}:HPLOT {self.below(280)},{self.below(8)} TO {self.below(40)},"
                           f"{self.below(100)}:{name}={name}+PEEK(16384+{self.below(6)})",
                           f"COLOR={self.below(16)}:PLOT {self.below(40)},1:{name}=SCRN({self.below(40)},1)",
                           f"{name}=PDL({self.below(2)})+(PEEK(-16287)>127)")

    def prepare_outside(self) -> None:
        code = [*ADD_THREE, *(byte or self.variables_pointer for byte in CHANGE_A)]
        usr = 11 if self.is_apple else 785
        self.lines += [f"POKE {CODE + offset},{byte}" for offset, byte in enumerate(code)]
        self.lines += [f"POKE {usr},{CODE % 256}:POKE {usr + 1},{CODE // 256}", "DATA 12,34,WORD"]
        if self.is_apple:
            self.lines.append("POKE 10,76:HGR2:TEXT")

    def stored_text(self) -> str:
        return self.text(2) if self.chance(self.risk) else self.one_of(self.text(0), f"LEFT$({self.text(2)},70)")

    def statements(self, count: int) -> None:
        for _ in range(count):
            nested = [self.for_loop, self.for_loop, self.goto_loop] if len(self.counters) < len(COUNTERS) else []
            self.random.choice([*[self.simple] * 6, self.choice, self.call, *nested])()

    def simple(self) -> None:
        guard = f"IF {self.condition(1)} THEN " if self.chance(0.3) else ""
        if self.goes_outside and self.chance(0.4):
            return self.lines.append(guard + self.outside())
        self.lines.append(guard + (f'PRINT {self.whole(1)}" ";' if self.chance(0.05) else self.assignment()))

    def choice(self) -> None:
        labels = [self.new_label() for _ in range(2)]
        jump = f"ON {self.below(4)} GOTO {{{labels[0]}}},{{{labels[1]}}}"
        self.lines.append(self.one_of(jump, f"IF {self.condition(1)} THEN {{{labels[0]}}}"))
        for label in labels:
            self.simple()
            self.place(label)

    def call(self) -> None:
        if not self.routines:
            return self.simple()
        first, second = self.one_of(*self.routines), self.one_of(*self.routines)
        self.lines.append(self.one_of(f"GOSUB {{{first}}}", f"ON {self.below(4)} GOSUB {{{first}}},{{{second}}}"))

    def for_loop(self) -> None:
        counter = COUNTERS[len(self.counters)]
        bounds = self.one_of("0 TO 9", "0 TO 9+E", "0 TO 9+E", f"1 TO {self.below(10)}", "9 TO 1 STEP -2",
                             "0 TO 3 STEP .5", "0 TO 7.5",
                             f"1 TO 10 STEP {self.below(4)}+1" if self.risk == 0 else "2 TO 11", "8 TO 1.5 STEP -1")
        after = self.new_label()
        self.lines.append(f"FOR {counter}={bounds}" + (f":IF {counter}>11 THEN {{{after}}}" if self.risk else ""))
        self.body(counter)
        if self.chance(0.2):
            self.lines.append(f"IF {self.condition(0)} THEN {{{after}}}")
        if self.chance(0.2):
            self.lines.append(f"IF {self.condition(0)} THEN NEXT {counter}:GOTO {{{after}}}")
            self.simple()
        if self.chance(0.2):
            self.lines.append(f"IF {self.condition(0)} THEN {counter}={1 if 'STEP -' in bounds else 11}")
        self.lines.append(f"NEXT {counter}")
        self.place(after)

    def goto_loop(self) -> None:
        counter, top = COUNTERS[len(self.counters)], self.new_label()
        self.lines.append(f"{counter}=0")
        self.place(top)
        self.body(counter)
        self.lines.append(f"{counter}={counter}+1:IF {counter}<{self.small(3)} THEN {{{top}}}")

    def body(self, counter: str) -> None:
        self.counters.append(counter)
        self.statements(self.random.randint(1, 4))
        self.counters.pop()

    def routine(self) -> None:
        label = self.new_label()
        self.place(label)
        self.simple()
        if self.chance(0.4):
            self.lines.append(f"IF E<{self.one_of('2', '5', '30' if self.chance(self.risk) else '3')} THEN "
                              f"E=E+1:GOSUB {{{label}}}:E=E-1")
        if self.chance(0.4):
            self.lines += ["FOR L=1 TO 4", self.assignment(), f"IF {self.condition(0)} THEN RETURN", "NEXT"]
        self.call()
        self.lines.append("RETURN")
        self.routines.append(label)

    def report(self) -> None:
        self.lines += ['PRINT:PRINT ' + '" "'.join([*WHOLE, *REAL, *SHORT, *COUNTERS, "E", "U1", "V2"]),
                       "PRINT " + '"/"'.join(TEXT),
                       'T=0:FOR L=0 TO 11:T=T+(P(L)+Q%(L)+R(L)+G(1,L)+G(3,L)+LEN(S$(L)))*(L+1):NEXT:PRINT T" "S$(3)']
        if self.uses_memory:
            heap = 111 if self.is_apple else 51
            self.lines.append(f'PRINT PEEK({heap})" "PEEK({heap + 1})" "PEEK(H+1)" "PEEK(H+7)')
        if self.chance(0.3):
            self.lines.append("PRINT FRE(0)")

    def program(self) -> str:
        if self.goes_outside:
            self.prepare_outside()
        self.lines += [f"DIM A,B,P(11),Q%(11),R(11),S$(11),G(3,11):H={FREE_RAM + 512}",
                       "DEF FNW(W)=W+W-1:DEF FNR(X)=X/3+FNW(A)",
                       f"A={self.small()}:B={self.small(1, 999)}:X={self.one_of(*FRACTIONS)}",
                       'A$="TYPE"+"IN":GOTO {main}']
        for _ in range(self.random.randint(0, 3)):
            self.routine()
        self.place("main")
        for _ in range(self.random.randint(1, 3)):
            handler = self.new_label()
            if self.is_apple:
                self.lines.append(f"ONERR GOTO {{{handler}}}")
            self.random.choice([self.for_loop, self.for_loop, self.goto_loop])()
            self.place(handler)
            if self.is_apple:
                self.lines.append('POKE 216,0:PRINT " ERR "PEEK(222)" IN "PEEK(218)')
            self.report()
        return self.listing()


def make_program(seed: int, dialect: str) -> str:
    return Writer(seed, dialect).program()
