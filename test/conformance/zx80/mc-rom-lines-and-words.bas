# 16427: ld hl,25; jp 0x60a; 16433: ld hl,1000; ld de,1000; call 0xd55; ld h,b; ld l,c; ret; 16445: ld hl,-9;
#   jp 0xdf2; 16451: ld hl,9; jp 0xdf6; 16457: ld bc,50; jp 0x934; 16463: jp 0x92e; 16466: jp 0x65b
1 REM {$21}{$19}{$00}{$c3}{$0a}{$06}{$21}{$e8}{$03}{$11}{$e8}{$03}{$cd}{$55}{$0d}{$60}{$69}{$c9}{$21}{$f7}{$ff}{$c3}{$f2}{$0d}{$21}{$09}{$00}{$c3}{$f6}{$0d}{$01}{$32}{$00}{$c3}{$34}{$09}{$c3}{$2e}{$09}{$c3}{$5b}{$06}
10 PRINT USR(16427),USR(16433),USR(16445),USR(16451)
20 LET A=USR(16457)
30 PRINT "WRONG"
50 PRINT USR(16466)
60 PRINT PEEK(16394)-PEEK(16392)
70 RANDOMISE USR(16463)
80 PRINT "WRONG"
