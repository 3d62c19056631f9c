# The subscript of an element that is read is worked out twice, and that of a target once, after the value.
10 DIM A(9)
20 FOR I=0 TO 9
30 LET A(I)=I
40 NEXT I
50 PRINT A(RND(9)),A(A(RND(9))),RND(1000)
60 LET A(RND(9))=RND(1000)
70 FOR I=0 TO 9
80 PRINT A(I);" ";
90 NEXT I
100 PRINT A(A(A(A(A(A(A(A(A(0)))))))))
