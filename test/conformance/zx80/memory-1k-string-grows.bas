# A new string needs room beside the old one, and INPUT needs room to show it.
10 DIM A(255)
20 DIM B(110)
30 PRINT "NAME?"
40 INPUT A$
50 PRINT A$
60 GO TO 40
