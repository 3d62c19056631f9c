1 REM A raster interrupt splits the border, while BASIC is busy with long statements.
2 REM RUN: typein build -O0 --dialect c64 %s -o %t
3 REM RUN: %python %S/../c64/Inputs/live.py '' %t --speed 20 --screenshot %t.png
4 REM RUN: %python %S/Inputs/dots.py c64 %t.png -1,0,1 -1,48,1 -1,51,1 -1,148,1 -1,151,1 | FileCheck %s
10 FOR A=49152 TO 49170:READ B:POKE A,B:NEXT
20 POKE 56334,0:POKE 788,0:POKE 789,192:POKE 53265,27:POKE 53266,100:POKE 53273,1:POKE 53274,1
30 FOR I=1 TO 20:X=SIN(I)^2:NEXT
40 REM Sets the colour to the line, which is 100 and 200 in turn.
50 DATA 169,100,141,32,208,73,172,141,1,192,141,18,208,14,25,208,76,129,234
900 REM CHECK: -1,0: 8;
901 REM CHECK: -1,48: 8;
902 REM CHECK: -1,51: 4;
903 REM CHECK: -1,148: 4;
904 REM CHECK: -1,151: 8;
