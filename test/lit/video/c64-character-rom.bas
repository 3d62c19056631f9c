1 REM A copy of the character ROM shows as the ROM does, but for what is changed.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,16 | FileCheck %s
10 POKE 56334,0:POKE 1,51:FOR I=0 TO 1023:POKE 12288+I,PEEK(53248+I):NEXT:POKE 1,55
20 POKE 12296,165:POKE 53272,28:POKE 1024,1:POKE 1025,97:POKE 55296,1:POKE 55297,1
900 REM CHECK: 0,0: 1616616111116666;
