# Machine code looks keys up at 108.
10 FOR I=108 TO 185
20 PRINT PEEK(I);" ";
30 NEXT I
