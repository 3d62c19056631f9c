# A literal may be POKEd. A newline POKEd into a REM makes the rest of it a line, which here does nothing.
1 REM AB CDE
2 PRINT "AB";PEEK(16422)
3 IF PEEK(16428)=118 THEN STOP
4 POKE 16428,118
5 POKE 16438,236
6 GO TO 1
