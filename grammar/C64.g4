// Commodore BASIC V2.
parser grammar C64;
import Microsoft;

tokens { CLOSE, CMD, GO, HASH, INPUT_FILE, OPEN, PI, PRINT_FILE, SYS, VERIFY }

machineStatement
  : sysStatement | openStatement | closeStatement | transferStatement | printFileStatement | inputFileStatement
  ;

machineOperand : PI ;

gotoStatement : (GOTO | GO TO) lineNumber ;
getStatement : GET (HASH expression COMMA)? variables ;

// Whatever follows the address is left for the machine code to read.
sysStatement : SYS expression ;
openStatement : OPEN expression (COMMA expression (COMMA expression (COMMA expression)?)?)? ;
closeStatement : CLOSE expression (COMMA expression)* ;
transferStatement : (LOAD | SAVE | VERIFY) (expression (COMMA expression (COMMA expression)?)?)? ;
printFileStatement : (PRINT_FILE | CMD) expression (COMMA printList)? ;
inputFileStatement : INPUT_FILE expression COMMA variables ;
