// What Commodore BASIC and Applesoft share. The input is one statement's tokens, up to its colon.
// Every decision is taken on the next token alone, as the ROMs take it: see frontend/parse/antlr_parse.h.
parser grammar Microsoft;

tokens {
  NAME, NUMBER, STRING, LPAREN, RPAREN, COMMA, SEMICOLON,
  PLUS, MINUS, TIMES, DIVIDE, POWER, AND, OR, NOT, LESS, EQUAL, GREATER,
  CLR, CONT, DATA, DEF, DIM, END, FN, FOR, GET, GOSUB, GOTO, IF, INPUT, LET, LIST, LOAD, NEW, NEXT, ON, POKE, PRINT,
  READ, REM, RESTORE, RETURN, RUN, SAVE, SPC, STEP, STOP, TAB, THEN, TO, WAIT,
  ABS, ASC, ATN, CHR, COS, EXP, FRE, INT, LEFT, LEN, LOG, MID, PEEK, POS, RIGHT, RND, SGN, SIN, SQR, STR, TAN, USR, VAL
}

statement
  : assignment | dimStatement | defStatement
  | forStatement | nextStatement | ifStatement | gotoStatement | gosubStatement | onStatement | runStatement
  | printStatement | inputStatement | getStatement | readStatement | listStatement | pokeStatement | waitStatement
  | CLR | CONT | DATA | END | NEW | REM | RESTORE | RETURN | STOP
  | machineStatement
  ;

assignment : LET? variable EQUAL expression ;
dimStatement : DIM variables ;
// The body is not looked at until the function is called.
defStatement : DEF FN NAME LPAREN NAME RPAREN EQUAL ;

forStatement : FOR NAME EQUAL expression TO expression (STEP expression)? ;
nextStatement : NEXT variables? ;
// What follows THEN is a statement of its own, or a line number.
ifStatement : IF expression (THEN | GOTO) ;
gotoStatement : GOTO lineNumber ;
gosubStatement : GOSUB lineNumber ;
onStatement : ON expression (GOTO | GOSUB) lineNumber (COMMA lineNumber)* ;
runStatement : RUN lineNumber ;
// No digits mean line 0.
lineNumber : NUMBER? ;

printStatement : PRINT printList ;
printList : (COMMA | SEMICOLON | spacing | expression)* ;
spacing : (TAB | SPC) expression RPAREN ;
inputStatement : INPUT prompt? variables ;
prompt : STRING SEMICOLON ;
getStatement : GET variables ;
readStatement : READ variables ;
listStatement : LIST lineRange ;
lineRange : lineNumber (MINUS lineNumber)? ;
pokeStatement : POKE expression COMMA expression ;
waitStatement : WAIT expression COMMA expression (COMMA expression)? ;

// A flat chain. The two ROMs rank the operators differently, so the lowering applies each one's table.
expression : operand (binaryOperator operand)* ;
binaryOperator : PLUS | MINUS | TIMES | DIVIDE | POWER | AND | OR | (LESS | EQUAL | GREATER)+ ;
operand
  : (PLUS | MINUS | NOT)*
    (NUMBER | STRING | variable | bracketed | functionCall | substring | userFunction | machineOperand)
  ;
bracketed : LPAREN expression RPAREN ;
functionCall
  : ( ABS | ASC | ATN | CHR | COS | EXP | FRE | INT | LEN | LOG | PEEK | POS | RND | SGN | SIN | SQR | STR | TAN | USR
    | VAL
    ) bracketed
  ;
substring
  : (LEFT | RIGHT) LPAREN expression COMMA expression RPAREN
  | MID LPAREN expression COMMA expression (COMMA expression)? RPAREN
  ;
userFunction : FN NAME bracketed ;

variables : variable (COMMA variable)* ;
variable : NAME subscripts? ;
subscripts : LPAREN expression (COMMA expression)* RPAREN ;
