# A variable that does not exist gives the last value worked out, so this is 5=5 and the jump is made.
10 IF 5=X THEN GO TO 300
20 PRINT "WRONG"
