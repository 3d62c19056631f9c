#include "frontend/edit/draft.h"

#include "runtime/charset/zx80.h"

#include <algorithm>
#include <map>

namespace typein::frontend {
namespace {

class Drafter {
public:
  explicit Drafter(const Document& drafted) : document(drafted), image(drafted.source().image) {
    for (const Occurrence& each : document.index.occurrences)
      if (document.index.symbols[each.symbol].isName())
        open[each.range.begin] = {Word::Kind::Name, each.symbol, each.range.end};
    for (const Jump& jump : document.index.jumps)
      if (jump.digits.end > jump.digits.begin)
        open[jump.digits.begin] = {Word::Kind::Target, jump.target, jump.digits.end};
  }

  DraftStatement draftOf(const Statement& statement) const {
    DraftStatement draft{.afterThen = statement.afterThen};
    for (const Lexeme& lexeme : statement.lexemes) {
      Word& word = draft.words.emplace_back(Word{.lexeme = lexeme.kind});
      std::uint32_t begin = lexeme.range.begin;
      if (const auto part = open.find(begin); part != open.end()) {
        word.kind = part->second.kind;
        word.value = part->second.value;
        begin = part->second.end;
      }
      const bool takesRest = lexeme.kind == Syntax::Rem || lexeme.kind == Syntax::Data;
      word.bytes.assign(image.begin() + begin, image.begin() + (takesRest ? statement.range.end : lexeme.range.end));
      if (!takesRest && lexeme.kind != Syntax::String && document.language().linksLines) std::erase(word.bytes, ' ');
    }
    return draft;
  }

private:
  struct OpenPart {
    Word::Kind kind = Word::Kind::Name;
    std::size_t value = 0;
    std::uint32_t end = 0;
  };

  const Document& document;
  const Bytes& image;
  std::map<std::uint32_t, OpenPart> open;  // By where they begin.
};

}  // namespace

std::vector<DraftLine> draftOf(const Document& document) {
  const Drafter drafter(document);
  std::vector<DraftLine> lines;
  for (const IndexedLine& line : document.index.lines) {
    DraftLine& draft = lines.emplace_back(DraftLine{.original = lines.size()});
    for (const Statement& statement : line.statements)
      draft.statements.push_back(drafter.draftOf(statement));
  }
  return lines;
}

DraftWriter::DraftWriter(const Document& document)
    : names(document.index.symbols.size()), newTarget(std::identity()), language(document.language()),
      tokeniser(tokeniserOf(document.dialect())) {
  for (const Occurrence& each : document.index.occurrences) {
    const Symbol& symbol = document.index.symbols[each.symbol];
    const bool isAlias = each.spelling.starts_with('@');
    if (names[each.symbol].empty()) names[each.symbol] = isAlias ? symbol.letters() : each.spelling;
  }
}

Bytes DraftWriter::bytesOfText(std::string_view text) const {
  Bytes bytes;
  for (const char c : text)
    bytes.push_back(language.linksLines ? c : charset::unicodeToZx80(c).value_or(0));
  return bytes;
}

// The size, if no byte of code is.
std::size_t DraftWriter::firstMisread(const Bytes& bytes) const {
  const std::vector<Context> contexts = contextsOf(language, bytes);
  Text text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const Piece piece = tokeniser.spell(bytes[i], contexts[i], {});
    // What is inside strings, REM and DATA can always be written as escapes.
    const bool isCode = contexts[i] == Context::Statement || bytes[i] == language.quote || bytes[i] == ':';
    text.append(isCode ? (piece.padBefore ? " " : "") + piece.text + (piece.padAfter ? " " : "") : hexEscape(bytes[i]),
                {});
  }
  return std::ranges::mismatch(bytes, tokeniser.encode(text, {}).bytes).in1 - bytes.begin();
}

Bytes DraftWriter::bytesOf(std::span<const DraftStatement> statements) const {
  Bytes bytes;
  for (const DraftStatement& statement : statements) {
    if (&statement != statements.data() && !statement.afterThen) bytes.push_back(':');
    for (const Word& word : statement.words) {
      const Bytes start = bytesOfText(word.kind == Word::Kind::Name     ? names[word.value]
                                      : word.kind == Word::Kind::Target ? std::to_string(newTarget(word.value))
                                                                        : "");
      bytes.insert(bytes.end(), start.begin(), start.end());
      bytes.insert(bytes.end(), word.bytes.begin(), word.bytes.end());
    }
  }
  for (std::size_t wrong = 0; language.keepsBlanks && (wrong = firstMisread(bytes)) + 1 < bytes.size();) {
    Bytes parted = bytes;
    parted.insert(parted.begin() + static_cast<std::ptrdiff_t>(wrong + 1), ' ');
    if (firstMisread(parted) <= wrong) break;
    bytes = std::move(parted);
  }
  return bytes;
}

bool DraftWriter::canBeTyped(std::span<const DraftStatement> statements) const {
  const Bytes bytes = bytesOf(statements);
  return firstMisread(bytes) == bytes.size();
}

std::size_t DraftWriter::widthOf(std::span<const DraftStatement> statements) const {
  const Bytes bytes = bytesOf(statements);
  const std::vector<Context> contexts = contextsOf(language, bytes);
  std::size_t width = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    width += contexts[i] == Context::Statement ? std::max<std::size_t>(language.keyword(bytes[i]).size(), 1) : 1;
  return width;
}

}  // namespace typein::frontend
