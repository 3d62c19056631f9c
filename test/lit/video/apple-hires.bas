1 REM Hi-res has six colours. Dots side by side are white, and one alone is coloured by its column.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py applesoft %t.png \
4 REM RUN: 4,1,6 4,2,6 4,3,6 4,4,6 4,5,6 4,6,6 4,7,6 0,10,16 0,160,7 | FileCheck %s
10 HGR:FOR C=1 TO 7:HCOLOR=C:HPLOT 0,C TO 20,C:NEXT
20 HCOLOR=3:HPLOT 2,10:HPLOT 7,10:HPLOT 13,10 TO 14,10
30 HOME:VTAB 21:PRINT "T"
900 REM CHECK: 4,1: cccccc;
901 REM CHECK: 4,2: 333333;
902 REM CHECK: 4,3: ffffff;
903 REM CHECK: 4,4: 000000;
904 REM CHECK: 4,5: 999999;
905 REM CHECK: 4,6: 666666;
906 REM CHECK: 4,7: ffffff;
907 REM CHECK: 0,10: 0030000c00000ff0;
908 REM CHECK: 0,160: 0fffff0;
