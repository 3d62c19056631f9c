1 REM In a pipe, moves of the cursor become blanks and line ends; typing and DOS's commands are left out.
2 REM RUN: typein build -O0 --dialect applesoft %s -o %t
3 REM RUN: echo 21 | %t | FileCheck --strict-whitespace --match-full-lines %s
10 INPUT "NUMBER? ";N: PRINT N * 2,"TWICE"
11 REM CHECK:NUMBER?{{ *}}
12 REM CHECK-NEXT:42              TWICE
20 PRINT CHR$(4);"CLOSE": INVERSE: HTAB 4: PRINT "HERE";: VTAB 10: PRINT "THERE"
21 REM CHECK-NEXT:   HERE
22 REM CHECK-NEXT:       THERE
