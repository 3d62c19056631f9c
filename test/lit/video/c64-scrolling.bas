1 REM Fine scrolling moves the cells, and 38 columns and 24 rows widen the border over them.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png \
4 REM RUN: 5,3,11 5,4,11 5,5,11 5,6,11 309,195,4 309,196,4 | FileCheck %s
10 POKE 53270,3:POKE 53265,21:POKE 1025,126:POKE 55297,1
900 REM CHECK: 5,3: eeeeeeeeeee;
901 REM CHECK: 5,4: ee666611116;
902 REM CHECK: 5,5: ee666611116;
903 REM CHECK: 5,6: ee666666666;
904 REM CHECK: 309,195: 66ee;
905 REM CHECK: 309,196: eeee;
