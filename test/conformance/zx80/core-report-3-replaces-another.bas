# Reading an element after any error turns the report into 3.
10 DIM A(1)
20 PRINT 1/0+A(0)
