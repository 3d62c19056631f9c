1 REM A data file on tape is there in the next run. The printer's text file grows. A damaged tape is not written over.
2 REM RUN: rm -rf %t && mkdir %t && typein build --dialect c64 %s -o %t/program
3 REM RUN: echo W | %t/program --save-dir %t/saves && echo R | %t/program --save-dir %t/saves | FileCheck %s
4 REM RUN: head -c 12 %t/saves/*.tap | grep -x C64-TAPE-RAW && cat %t/saves/*.txt | FileCheck %s --check-prefix=PAPER
5 REM RUN: echo junk | tee %t/saves/*.tap && echo W | not %t/program --save-dir %t/saves 2>&1 | grep 'not a tape image'
6 REM RUN: grep -x junk %t/saves/*.tap
10 INPUT M$:OPEN 4,4:PRINT#4,"MODE ";M$:CLOSE 4:IF M$="R" THEN 40
11 REM PAPER: MODE W
12 REM PAPER-NEXT: MODE R
20 OPEN 1,1,1,"NUMBERS":FOR I=1 TO 100:PRINT#1,I:NEXT:CLOSE 1:END
40 OPEN 1,1,0,"NUM"
50 INPUT#1,N:S=S+N:IF ST=0 THEN 50
60 PRINT "SUM";S;ST:OPEN 4,4,7:PRINT#4,"SMALL"
61 REM CHECK: SUM 5050 64
62 REM PAPER-NEXT: small
