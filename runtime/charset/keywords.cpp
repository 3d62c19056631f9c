#include "runtime/charset/keywords.h"

#include <array>
#include <span>

namespace typein::charset {
namespace {

constexpr std::size_t kFirstMicrosoftToken = 128;
constexpr std::size_t kFirstZx80Token = 213;

constexpr auto kC64 = std::to_array<std::string_view>(
    {"END",  "FOR",     "NEXT",   "DATA",   "INPUT#", "INPUT", "DIM",   "READ",   "LET",  "GOTO", "RUN",
     "IF",   "RESTORE", "GOSUB",  "RETURN", "REM",    "STOP",  "ON",    "WAIT",   "LOAD", "SAVE", "VERIFY",
     "DEF",  "POKE",    "PRINT#", "PRINT",  "CONT",   "LIST",  "CLR",   "CMD",    "SYS",  "OPEN", "CLOSE",
     "GET",  "NEW",     "TAB(",   "TO",     "FN",     "SPC(",  "THEN",  "NOT",    "STEP", "+",    "-",
     "*",    "/",       "^",      "AND",    "OR",     ">",     "=",     "<",      "SGN",  "INT",  "ABS",
     "USR",  "FRE",     "POS",    "SQR",    "RND",    "LOG",   "EXP",   "COS",    "SIN",  "TAN",  "ATN",
     "PEEK", "LEN",     "STR$",   "VAL",    "ASC",    "CHR$",  "LEFT$", "RIGHT$", "MID$", "GO"});

constexpr auto kApplesoft = std::to_array<std::string_view>(
    {"END",  "FOR",  "NEXT",    "DATA",   "INPUT",  "DEL",    "DIM",     "READ",    "GR",      "TEXT",  "PR#",
     "IN#",  "CALL", "PLOT",    "HLIN",   "VLIN",   "HGR2",   "HGR",     "HCOLOR=", "HPLOT",   "DRAW",  "XDRAW",
     "HTAB", "HOME", "ROT=",    "SCALE=", "SHLOAD", "TRACE",  "NOTRACE", "NORMAL",  "INVERSE", "FLASH", "COLOR=",
     "POP",  "VTAB", "HIMEM:",  "LOMEM:", "ONERR",  "RESUME", "RECALL",  "STORE",   "SPEED=",  "LET",   "GOTO",
     "RUN",  "IF",   "RESTORE", "&",      "GOSUB",  "RETURN", "REM",     "STOP",    "ON",      "WAIT",  "LOAD",
     "SAVE", "DEF",  "POKE",    "PRINT",  "CONT",   "LIST",   "CLEAR",   "GET",     "NEW",     "TAB(",  "TO",
     "FN",   "SPC(", "THEN",    "AT",     "NOT",    "STEP",   "+",       "-",       "*",       "/",     "^",
     "AND",  "OR",   ">",       "=",      "<",      "SGN",    "INT",     "ABS",     "USR",     "FRE",   "SCRN(",
     "PDL",  "POS",  "SQR",     "RND",    "LOG",    "EXP",    "COS",     "SIN",     "TAN",     "ATN",   "PEEK",
     "LEN",  "STR$", "VAL",     "ASC",    "CHR$",   "LEFT$",  "RIGHT$",  "MID$"});

constexpr auto kZx80 = std::to_array<std::string_view>(
    {"THEN", "TO",    ";",    ",",        ")",         "(",      "NOT",  "-",      "+",    "*",     "/",
     "AND",  "OR",    "**",   "=",        ">",         "<",      "LIST", "RETURN", "CLS",  "DIM",   "SAVE",
     "FOR",  "GO TO", "POKE", "INPUT",    "RANDOMISE", "LET",    "",     "",       "NEXT", "PRINT", "",
     "NEW",  "RUN",   "STOP", "CONTINUE", "IF",        "GO SUB", "LOAD", "CLEAR",  "REM"});

std::string_view lookUp(std::span<const std::string_view> words, std::size_t first, std::size_t token) {
  return token >= first && token - first < words.size() ? words[token - first] : std::string_view();
}

}  // namespace

std::string_view c64Keyword(std::uint8_t token) {
  return lookUp(kC64, kFirstMicrosoftToken, token);
}

std::string_view applesoftKeyword(std::uint8_t token) {
  return lookUp(kApplesoft, kFirstMicrosoftToken, token);
}

std::string_view zx80Keyword(std::uint8_t token) {
  return lookUp(kZx80, kFirstZx80Token, token);
}

}  // namespace typein::charset
