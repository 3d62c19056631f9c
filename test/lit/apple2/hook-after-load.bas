1 REM After LOAD, an output hook gets the prompt's new line, and can start the program. Apple's CHAIN works this way.
2 REM RUN: rm -rf %t && typein run -O0 --dialect applesoft %s -- --save-dir %t | grep -x STARTED
10 IF PEEK(767) THEN PRINT "STARTED": END
20 REM 768: JSR SETVID, JSR $3EA, JSR RUNC, JMP NEWSTT
30 FOR I = 767 TO 779: READ B: POKE I,B: NEXT: DATA 1,32,147,254,32,234,3,32,101,214,76,210,215
40 PRINT CHR$(4);"SAVE AGAIN": PRINT CHR$(4);"LOAD AGAIN";: POKE 54,0: POKE 55,3: CALL 1002: PRINT
