# The skip runs on into the display file, whose rows then pass for lines that do nothing.
10 PRINT "HELLO"
20 REM
