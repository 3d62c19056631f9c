1 REM Under --math fast a stored value keeps its whole double, until its bytes are changed.
2 REM RUN: typein build -O0 --math fast --dialect applesoft %s -o %t
3 REM RUN: not %t </dev/null | FileCheck --match-full-lines %s
10 X = 1 + 1E-12:A(1) = X:Y = 0: PRINT "KEPT "; INT((A(1) - 1) * 1E12 + .5)
11 REM CHECK: KEPT 1
20 N = 0: FOR I = 1 TO 1 + 45E-13 STEP 1E-12:N = N + 1: NEXT : PRINT "PASSES ";N
21 REM CHECK-NEXT: PASSES 5
30 DEF FN F(X) = X:Y = FN F(5): PRINT "RESTORED "; INT((X - 1) * 1E12 + .5)
31 REM CHECK-NEXT: RESTORED 1
40 POKE PEEK(105) + 256 * PEEK(106) + 2,130: PRINT "POKED ";X - 2;" ";7 ^ 2 = 49
41 REM CHECK-NEXT: POKED 0 1
50 PRINT 1E38 * 2
51 REM CHECK: ?OVERFLOW ERROR IN 50
