# In 1K the display file meets the stack, whose depth depends on the statement and its brackets.
10 DIM A(200)
20 PRINT CHR$(38+((RND(9))));1;
30 GO TO 20
