1 REM The loop clicks every 1010 cycles, which at 1020484 a second is 505 Hz. The bell's takes 546, which is 935 Hz.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --record-audio %t.wav
3 REM RUN: %python %S/Inputs/pitch.py %t.wav | FileCheck %s
10 FOR A=768 TO 781:READ B:POKE A,B:NEXT
20 CALL 768:FOR I=1 TO 200:NEXT:PRINT CHR$(7)
30 REM LDY #200, BIT $C030, LDX #200, DEX, BNE, DEY, BNE, RTS
40 DATA 160,200,44,48,192,162,200,202,208,253,136,208,245,96
50 REM CHECK: 505 Hz for 0.2 s
51 REM CHECK-NEXT: 93{{[45]}} Hz for 0.1 s
52 REM CHECK-NEXT: end
