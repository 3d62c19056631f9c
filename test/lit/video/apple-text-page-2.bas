1 REM The second text page is at 2048, where this program is: its first byte is 0, an inverse @.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py applesoft %t.png 0,0,7 | FileCheck %s
10 HOME:POKE -16299,0
900 REM CHECK: 0,0: ff000ff;
