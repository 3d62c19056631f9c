1 REM A relative file grows past one side sector, is there in the next run, and an outside tool accepts it.
2 REM RUN: rm -rf %t && mkdir -p %t/out && typein build --dialect c64 %s -o %t/program
3 REM RUN: %t/program --save-dir %t/saves < /dev/null | FileCheck %s --check-prefixes=FIRST,BOTH
4 REM RUN: %t/program --save-dir %t/saves < /dev/null | FileCheck %s --check-prefix=BOTH --implicit-check-not=MAKING
5 REM RUN: cd %t/out && cbmconvert -v1 -N -d %t/saves/*.d64 2>&1 | count 0
6 REM RUN: tail -c +39901 %t/out/people.* | head -c 4 | grep -x LAST
10 OPEN 15,8,15:OPEN 2,8,2,"PEOPLE":INPUT#15,E:IF E=0 THEN 100
20 PRINT "MAKING":CLOSE 2:OPEN 2,8,2,"PEOPLE,L,"+CHR$(100)
21 REM FIRST: MAKING
30 R=400:P=1:GOSUB 500:PRINT#2,"LAST"
31 REM FIRST-NEXT: 50 RECORD NOT PRESENT
40 R=13:GOSUB 500:PRINT#2,"ONE,TWO":PRINT#2,"NEXT"
50 R=20:P=95:GOSUB 500:PRINT#2,"TOO LONG":INPUT#15,E,E$:PRINT E;E$
51 REM FIRST: 51 OVERFLOW IN RECORD
100 R=13:P=5:GOSUB 500:INPUT#2,A$:PRINT A$;ST:INPUT#2,A$:PRINT A$
101 REM BOTH: TWO 64
102 REM BOTH-NEXT: NEXT
110 R=2:P=1:GOSUB 500:GET#2,A$:PRINT ASC(A$);ST
111 REM BOTH: 255 64
120 R=400:GOSUB 500:INPUT#2,A$:PRINT A$:CLOSE 2:END
121 REM BOTH: LAST
500 PRINT#15,"P"CHR$(98)CHR$(R AND 255)CHR$(R/256)CHR$(P):INPUT#15,E,E$:PRINT E;E$:RETURN
