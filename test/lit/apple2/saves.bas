1 REM What is written, even to a file left open, is there in the next run, as a disk image that typein itself reads.
2 REM RUN: rm -rf %t && mkdir %t && typein build -O0 --dialect applesoft %s -o %t/program
3 REM RUN: %t/program --save-dir %t/saves | grep -x 'RUN 1' && %t/program --save-dir %t/saves | grep -x 'RUN 2'
4 REM RUN: typein list %t/saves/*.dsk | FileCheck %s && test ! -e %t/COUNT
5 REM CHECK: 2 T A/../../COUNT
6 REM A saved image that has been cut short is neither used nor replaced.
7 REM RUN: truncate -s 999 %t/saves/*.dsk && not %t/program --save-dir %t/saves 2>&1 | grep 'not a whole disk image'
8 REM RUN: wc -c %t/saves/*.dsk | grep -w 999
10 D$ = CHR$(4): F$ = "A/../../COUNT": ONERR GOTO 30
20 PRINT D$;"READ";F$: INPUT N
30 POKE 216,0: PRINT D$;"OPEN";F$: PRINT D$;"WRITE";F$: PRINT N + 1: PRINT D$
40 PRINT "RUN ";N + 1
