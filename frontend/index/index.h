// Every name, label and line number of a program, with its place in the text. It is made from the tokens and not from
// the parse, so a statement with a slip in it still counts.
#pragma once

#include "frontend/parse/tree.h"
#include "frontend/tokenise/image.h"
#include "frontend/tokenise/tokenise.h"

namespace typein::frontend {

// Up to a colon, or through a THEN.
struct Statement {
  std::vector<Lexeme> lexemes;  // A REM's or a DATA's text is not among them.
  ir::Range range;              // With that text.
  bool afterThen = false;

  Syntax keyword() const { return lexemes.empty() ? Syntax::None : lexemes.front().kind; }
};

struct IndexedLine {
  StoredLine stored;
  std::vector<Statement> statements;
};

struct Symbol {
  enum class Kind : std::uint8_t { Line, Label, Variable, Array, Function };

  Kind kind = Kind::Line;
  std::string name;        // What the machine keeps of it, with any $ or %.
  std::uint32_t line = 0;  // That a line's number or a label stands for.

  bool isName() const { return kind != Kind::Line && kind != Kind::Label; }
  std::string letters() const { return name.substr(0, name.find_first_of("$%")); }
  std::string suffix() const { return name.substr(letters().size()); }
};

struct Occurrence {
  std::size_t symbol = 0;
  ir::Position place;    // Without a name's $, % or bracket.
  ir::Range range;       // The same in the image; empty for what is only in the text.
  std::string spelling;  // In full and in capitals; a long name has its @.
  std::uint32_t line = 0;
  bool defines = false;  // A line's own number, a label's own place, a DEF or a DIM.
  bool sets = false;     // It is given a value here.
};

struct Jump {
  std::size_t line = 0;  // An index.
  std::uint32_t target = 0;
  ir::Range digits;  // Empty where the ROM takes no digits for line 0.
};

class Index {
public:
  explicit Index(const Reading& reading);

  // Also just after its end, where a cursor may be.
  const Occurrence* occurrenceAt(std::uint32_t row, std::uint32_t column) const;
  std::vector<const Occurrence*> occurrencesOf(std::size_t symbol) const;

  // The index of the line at which a jump to this number lands.
  std::optional<std::size_t> landing(std::uint32_t number) const;

  // The index of the line that holds this offset of the image, or the number of lines for one beyond the last.
  std::size_t lineAt(std::int64_t offset) const;

  std::vector<IndexedLine> lines;
  std::vector<Symbol> symbols;
  std::vector<Occurrence> occurrences;
  std::vector<Jump> jumps;  // In the order of the image. The ZX80's computed ones are not here.

private:
  bool missingLineMeansNext = false;
  std::vector<std::pair<std::uint32_t, std::size_t>> linesByNumber;
};

// TI, TI$ and ST on the C64.
bool isMachinesOwn(ir::Dialect dialect, const Symbol& symbol);

}  // namespace typein::frontend
