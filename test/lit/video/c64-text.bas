1 REM Text has its own colour on the background, within the border; reverse video swaps them.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png -2,0,19 0,-1,2 310,199,12 318,200,2 | FileCheck %s
10 POKE 53280,2:POKE 53281,0:POKE 1024,97:POKE 55296,7:POKE 1025,225:POKE 55297,5
20 POKE 2023,160:POKE 56295,1
900 REM CHECK: -2,0: 2277770000000055550;
901 REM CHECK: 0,-1: 22;
902 REM CHECK: 310,199: 001111111122;
903 REM CHECK: 318,200: 22;
