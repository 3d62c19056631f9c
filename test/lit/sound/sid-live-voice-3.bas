1 REM Live, voice 3 can be read even when no sound is being made: its noise varies, and its envelope comes to rest.
2 REM RUN: rm -rf %t && mkdir %t && typein build -O0 --dialect c64 %s -o %t/program
3 REM RUN: %python %S/../c64/Inputs/live.py '' %t/program --speed 20 --save-dir %t && cat %t/*.txt | FileCheck %s
10 DIM S(255):POKE 54287,255:POKE 54292,160:POKE 54290,129
20 FOR I=1 TO 200:R=PEEK(54299):N=N+1-S(R):S(R)=1:NEXT
30 OPEN 4,4:PRINT#4,"VARIED";N>100;"ENVELOPE";PEEK(54300)
31 REM CHECK: VARIED-1 ENVELOPE 170
