# A false IF with nothing after THEN swallows the next line, as a bare REM does.
10 IF 1 THEN
20 PRINT "A"
30 IF 0 THEN
40 PRINT "WRONG"
50 PRINT "B"
