# An entry may use every operator and function. Spaces may stand between tokens, but not inside a number.
10 DIM A(9)
20 LET A(3)=33
30 LET TOTAL=7
40 LET A$="XYZ"
50 INPUT N
60 PRINT N
70 GO TO 50
