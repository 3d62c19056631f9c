1 REM PR#6 starts the disk's greeting program again.
2 REM RUN: rm -rf %t && typein run -O0 --dialect applesoft %s -- --save-dir %t | FileCheck %s
10 IF PEEK(768) THEN PRINT "GREETINGS": END
11 REM CHECK: GREETINGS
20 POKE 768,1: PRINT CHR$(4);"INIT HELLO": PR#6: PRINT: PRINT "NOT BOOTED"
21 REM CHECK-NOT: NOT BOOTED
