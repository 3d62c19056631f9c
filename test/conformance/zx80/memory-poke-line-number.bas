# Line numbers are read from memory, by jumps and for PPC.
10 GO TO 100
20 PRINT PEEK(16386)
30 STOP
100 POKE 16432,25
110 GO TO 22
