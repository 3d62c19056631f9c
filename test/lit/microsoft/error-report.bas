1 REM An error is told on standard error too, with its place and the open GOSUBs.
2 REM RUN: typein build -w -O0 --dialect c64 %s -o %t
3 REM RUN: not %t 2>&1 >/dev/null </dev/null | FileCheck %s
10 GOSUB 20
20 FOR I=1 TO 2:GOSUB 30
30 DEF FNA(X)=1/X:PRINT FNA(0)
40 REM CHECK: error-report.bas:6:19: error: ?DIVISION BY ZERO ERROR IN 30
41 REM CHECK: note: inside the GOSUB of line 20
42 REM CHECK: note: inside the GOSUB of line 10
