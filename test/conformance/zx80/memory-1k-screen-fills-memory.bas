# In 1K the display file meets the stack before the screen is full.
10 DIM A(200)
20 PRINT CHR$(38);1;
30 GO TO 20
