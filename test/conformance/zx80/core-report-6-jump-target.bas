# The jump goes to what the overflow left.
10 GO TO 32767+1
