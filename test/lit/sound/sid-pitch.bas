1 REM The pitch is the register times 985248 / 2^24 Hz, on each voice and waveform, for as long as the gate is open.
2 REM RUN: typein run -O0 --dialect c64 %s -- --record-audio %t.wav
3 REM RUN: %python %S/Inputs/pitch.py %t.wav | FileCheck %s
10 POKE 54296,15:FOR V=54272 TO 54286 STEP 7:READ F,W
20 POKE V,F AND 255:POKE V+1,F/256:POKE V+3,8:POKE V+6,240
30 POKE V+4,W+1:FOR I=1 TO 500:NEXT
40 POKE V+4,W:FOR I=1 TO 200:NEXT:NEXT
50 DATA 7493,16, 4455,32, 17029,64
60 REM CHECK: 440 Hz for 0.{{[56]}} s
61 REM CHECK-NEXT: 262 Hz for 0.{{[56]}} s
62 REM CHECK-NEXT: 1000 Hz for 0.{{[56]}} s
63 REM CHECK-NEXT: end
