# GO TO starts where it is told, and memory is as the editor left it.
10 PRINT "WRONG"
20 PRINT PEEK(16402),PEEK(16384)
30 FOR I=60 TO 75
40 PRINT CHR$(PEEK(PEEK(16394)+256*PEEK(16395)+I) AND 63);
50 NEXT I
