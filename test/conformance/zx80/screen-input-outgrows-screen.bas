# An entry that does not fit below the text makes the ROM list the program, and PRINT goes on from there.
10 FOR I=1 TO 22
20 PRINT I
30 NEXT I
40 PRINT "?"
50 INPUT A$
60 PRINT A$
