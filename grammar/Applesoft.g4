// Applesoft II. Tokens such as COLOR=, HIMEM: and SCRN( include their punctuation.
parser grammar Applesoft;
import Microsoft;

tokens {
  AMPERSAND, AT, CALL, COLOR, DEL, DRAW, FLASH, GR, HCOLOR, HGR, HGR2, HIMEM, HLIN, HOME, HPLOT, HTAB, IN_FILE, INVERSE,
  LOMEM, NORMAL, NOTRACE, ONERR, PDL, PLOT, POP, PR_FILE, RECALL, RESUME, ROT, SCALE, SCRN, SHLOAD, SPEED, STORE, TEXT,
  TRACE, VLIN, VTAB, XDRAW
}

machineStatement
  : FLASH | GR | HGR | HGR2 | HOME | INVERSE | NORMAL | NOTRACE | TEXT | TRACE | POP | RESUME | AMPERSAND
  | byteSetting | memorySetting | callStatement | onErrorStatement | delStatement | cassetteStatement
  | plotStatement | lineStatement | hplotStatement | drawStatement
  ;

machineOperand : PDL bracketed | SCRN point RPAREN ;

lineRange : lineNumber ((MINUS | COMMA) lineNumber)? ;

byteSetting : (COLOR | HCOLOR | HTAB | VTAB | ROT | SCALE | SPEED | IN_FILE | PR_FILE) expression ;
memorySetting : (HIMEM | LOMEM) expression ;
// Whatever follows the address, or an ampersand, is left for the machine code to read.
callStatement : CALL expression ;
onErrorStatement : ONERR GOTO lineNumber ;
delStatement : DEL NUMBER COMMA lineNumber ;
cassetteStatement : LOAD | SAVE | SHLOAD | (STORE | RECALL) NAME ;

point : expression COMMA expression ;
plotStatement : PLOT point ;
lineStatement : (HLIN | VLIN) point AT expression ;
hplotStatement : HPLOT (point | TO point) (TO point)* ;
drawStatement : (DRAW | XDRAW) expression (AT point)? ;
