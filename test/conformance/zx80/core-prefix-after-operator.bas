# A prefix takes whatever binds more tightly than it does, even after a stronger operator.
10 PRINT 1+NOT 2+3,2*NOT 1 AND 3,2**--3**1,5-NOT 1=2 OR 8
20 PRINT -2*3+4,100/-5*2,NOT NOT 3=3,-NOT 0*7
