# Four in a row, against the ZX80. Type a column, 1 to 7, and Enter; 0 gives up.
#
# B() is the board, eight cells to a row with the bottom row first: 0 is empty, 1 yours and 2 the ZX80's. Column 0 and
# the rows below and above stay empty, so a line ends there by itself. T(C) is the cell that column C fills next.
# The ROM looks for a line from the top at every jump, so the busiest lines come first.
1 GO TO 500

# S is the worth of cell P to player W: 1000 or more if it makes four. D is the step along a line.
10 LET S=0
11 IF B(P-8)=W THEN GO SUB 26
12 IF B(P+1)=W OR B(P-1)=W THEN GO SUB 20
13 IF B(P+7)=W OR B(P-7)=W THEN GO SUB 22
14 IF B(P+9)=W OR B(P-9)=W THEN GO TO 24
15 RETURN
20 LET D=1
21 GO TO 30
22 LET D=7
23 GO TO 30
24 LET D=9
25 GO TO 30
26 LET D=8
30 LET H=P
31 LET H=H+D
32 IF B(H)=W THEN GO TO 31
33 LET L=P
34 LET L=L-D
35 IF B(L)=W THEN GO TO 34
36 LET N=(H-L)/D-2
37 LET S=S+N*N*2-(N>2)*1000
38 RETURN

# The ZX80 weighs each column: what it gains there, what it blocks, and what it would open up just above. K is
# its pick.
100 LET Z=-9999
105 LET K=0
110 FOR C=1 TO 7
120 LET P=T(C)
130 IF P>56 THEN GO TO 270
140 LET W=2
150 GO SUB 10
160 LET V=S*4+RND(4)-ABS(C-4)*2
170 LET W=1
180 GO SUB 10
190 LET V=V+S*3
200 IF V<Z OR P>48 THEN GO TO 240
210 LET P=P+8
220 GO SUB 10
230 IF S>999 THEN LET V=V-500
240 IF NOT V>Z THEN GO TO 270
250 LET Z=V
260 LET K=C
270 NEXT C
280 LET C=K
290 LET W=2

# Drop a piece of player W into column C, and score it. The piece is POKEd into the display file, where each row takes
# 28 bytes. A is made first, because a new variable moves the display file.
300 LET P=T(C)
310 LET B(P)=W
320 LET T(C)=P+8
330 LET A=(20-(P/8)*3)*28+C*3+4
340 LET A=A+PEEK(16396)+256*PEEK(16397)
350 POKE A,256-W*124
360 POKE A+1,130+W*3
370 POKE A+28,132+W*2
380 POKE A+29,262-W*127
390 GO TO 10

# A new game.
500 RANDOMISE
510 DIM B(64)
520 DIM T(7)
530 CLS
540 PRINT "     ████%F%O%U%R█%I%N█%A█%R%O%W█████"
550 FOR C=1 TO 6
560 PRINT "     ▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒▒"
570 PRINT "     ▒  ▒  ▒  ▒  ▒  ▒  ▒  ▒"
580 PRINT "     ▒  ▒  ▒  ▒  ▒  ▒  ▒  ▒"
590 NEXT C
600 PRINT "     █%1██%2██%3██%4██%5██%6██%7██"
610 PRINT
620 PRINT "     TYPE A COLUMN, 1 TO 7"
630 FOR C=1 TO 7
640 LET T(C)=8+C
650 NEXT C

700 FOR M=1 TO 21
710 INPUT C
720 IF C=0 THEN GO TO 860
730 IF C<1 OR C>7 THEN GO TO 710
740 IF T(C)>56 THEN GO TO 710
750 LET W=1
760 GO SUB 300
770 IF S<1000 THEN GO SUB 100
780 IF S>999 THEN GO TO 810
790 NEXT M
800 LET W=0

810 IF W=0 THEN PRINT "     A DRAW. AGAIN, Y OR N?";
820 IF W=1 THEN PRINT "     %Y%O%U█%W%I%N AGAIN, Y OR N?";
830 IF W=2 THEN PRINT "     %I█%W%I%N AGAIN, Y OR N?";
840 INPUT A$
850 IF A$="Y" THEN RUN
860 REM THE END
