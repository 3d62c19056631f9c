# An error in the value stands, since the target is never looked at.
10 DIM A(1)
20 LET A(0)=1/0
