#include "frontend/index/index.h"

#include "frontend/parse/microsoft.h"
#include "frontend/parse/zx80.h"

#include <algorithm>
#include <map>
#include <utility>

namespace typein::frontend {
namespace {

using Kind = Symbol::Kind;

constexpr std::uint32_t kLargestTarget = 999999;

ir::Range rangeOf(std::size_t begin, std::size_t end) {
  return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
}

std::vector<Statement> zx80Statements(const Bytes& image, const StoredLine& line) {
  std::vector<Statement> statements;
  ir::Range rest = rangeOf(line.text, line.end);
  for (bool afterThen = false;; afterThen = true) {
    Statement& statement = statements.emplace_back(Statement{lexZx80(image, rest), rest, afterThen});
    if (statement.lexemes.empty() || statement.lexemes.back().kind != Syntax::Then) return statements;
    rest.begin = statement.range.end = statement.lexemes.back().range.end;
  }
}

std::vector<Statement> microsoftStatements(ir::Dialect dialect, const Bytes& image, const StoredLine& line) {
  const number::Rom rom = ir::traitsOf(dialect).floats;
  const std::vector<Context> contexts = contextsOf(languageOf(dialect), line.textIn(image));
  const auto endsStatement = [&](std::size_t at) {
    const Context context = contexts[at - line.text];
    return image[at] == ':' && (context == Context::Statement || context == Context::Data);
  };
  std::vector<Statement> statements;
  for (std::size_t begin = line.text, end = begin; begin <= line.end; begin = ++end) {
    while (end < line.end && !endsStatement(end))
      ++end;
    statements.push_back({.range = rangeOf(begin, end)});
    for (const Lexeme& lexeme : lexMicrosoft(rom, image, begin)) {
      statements.back().lexemes.push_back(lexeme);
      if (lexeme.kind != Syntax::Then) continue;
      statements.back().range.end = lexeme.range.end;
      statements.push_back({.range = rangeOf(lexeme.range.end, end), .afterThen = true});
    }
  }
  return statements;
}

class Indexer {
public:
  Indexer(const Reading& read, Index& target) : reading(read), image(read.source.image), index(target) {
    for (const Mention& mention : reading.mentions)
      mentions[{mention.position.row, mention.position.column}] = &mention;
  }

  void addLine(std::size_t which) {
    line = which;
    for (const Statement& statement : index.lines[line].statements) {
      if (isZx80())
        addZx80Jump(statement);
      else
        addMicrosoftJumps(statement);
      addNames(statement);
    }
  }

  void addLineNumbers() {
    for (const TextLine& written : reading.lines) {
      const std::string name = std::to_string(*written.number);
      index.occurrences.push_back({.symbol = symbolOf({Kind::Line, name, *written.number}),
                                   .place = written.isNumberWritten
                                                ? written.position
                                                : ir::Position{written.position.row, written.position.column, 0},
                                   .spelling = name,
                                   .line = *written.number,
                                   .defines = true});
    }
  }

  void addLabels() {
    for (const Mention& mention : reading.mentions) {
      if (mention.kind != Mention::Kind::Label) continue;
      index.occurrences.push_back({.symbol = symbolOf({Kind::Label, mention.name, mention.line}),
                                   .place = mention.position,
                                   .spelling = mention.name,
                                   .line = mention.line,
                                   .defines = true});
    }
  }

private:
  bool isZx80() const { return ir::traitsOf(reading.dialect).rom == nullptr; }
  std::uint32_t lineNumber() const { return index.lines[line].stored.number; }

  char characterAt(std::uint32_t offset) const { return languageOf(reading.dialect).characterOf(image[offset]); }

  // The letters or digits that a lexeme begins with. Blanks among them mean nothing.
  std::pair<std::string, ir::Range> leading(ir::Range range, bool (*accepts)(char)) const {
    std::string text;
    ir::Range taken{range.begin, range.begin};
    for (std::uint32_t at = range.begin; at < range.end && (accepts(characterAt(at)) || characterAt(at) == ' '); ++at) {
      if (characterAt(at) == ' ') continue;
      text += characterAt(at);
      taken.end = at + 1;
    }
    return {text, taken};
  }

  const Mention* mentionAt(ir::Position place) const {
    const auto found = mentions.find({place.row, place.column});
    return found == mentions.end() ? nullptr : found->second;
  }

  std::size_t symbolOf(Symbol symbol) {
    const auto [entry, isNew] = known.try_emplace({symbol.kind, symbol.name}, index.symbols.size());
    if (isNew) index.symbols.push_back(std::move(symbol));
    return entry->second;
  }

  void addJump(ir::Range number) {
    const auto [digits, range] = leading(number, isDigit);
    const std::uint32_t target =
        digits.empty() ? 0 : std::min(parseNumber(digits).value_or(kLargestTarget), kLargestTarget);
    index.jumps.push_back({line, target, range});
    if (digits.empty()) return;
    const ir::Position place = ir::locate(reading.source, range);
    const Mention* label = mentionAt(place);
    const Symbol symbol{label != nullptr ? Kind::Label : Kind::Line,
                        label != nullptr ? label->name : std::to_string(target), target};
    index.occurrences.push_back({symbolOf(symbol), place, range, symbol.name, lineNumber()});
  }

  void addZx80Jump(const Statement& statement) {
    const std::vector<Lexeme>& lexemes = statement.lexemes;
    if (lexemes.size() == 2 && lexemes[1].kind == Syntax::Number &&
        isAmong(statement.keyword(), {Syntax::Goto, Syntax::Gosub, Syntax::Run, Syntax::List}))
      addJump(lexemes[1].range);
  }

  // `at` is the lexeme before the first target.
  void addTargets(std::span<const Lexeme> lexemes, std::size_t at, bool isList) {
    do {
      const bool isWritten = at + 1 < lexemes.size() && lexemes[at + 1].kind == Syntax::Number;
      addJump(isWritten ? lexemes[at + 1].range : ir::Range{lexemes[at].range.end, lexemes[at].range.end});
      at += isWritten ? 2 : 1;
    } while (isList && at < lexemes.size() && lexemes[at].kind == Syntax::Comma);
  }

  void addMicrosoftJumps(const Statement& statement) {
    const std::vector<Lexeme>& lexemes = statement.lexemes;
    const Syntax keyword = statement.keyword();
    if (statement.afterThen && keyword == Syntax::Number && isDigit(characterAt(lexemes.front().range.begin)))
      return addJump(lexemes.front().range);
    if (keyword == Syntax::Run && lexemes.size() > 1) return addTargets(lexemes, 0, false);
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
      const Syntax kind = lexemes[at].kind;
      if (kind == Syntax::Goto || kind == Syntax::Gosub ||
          (kind == Syntax::To && at > 0 && lexemes[at - 1].kind == Syntax::Go))
        addTargets(lexemes, at, keyword == Syntax::On);
      if (kind == Syntax::Number && (keyword == Syntax::List || keyword == Syntax::Del)) addJump(lexemes[at].range);
    }
  }

  Kind kindOfName(const Statement& statement, std::size_t at) const {
    const std::vector<Lexeme>& lexemes = statement.lexemes;
    if (isZx80()) return lexemes[at].kind == Syntax::Array ? Kind::Array : Kind::Variable;
    if (at > 0 && lexemes[at - 1].kind == Syntax::Fn) return Kind::Function;
    const bool hasBracket = at + 1 < lexemes.size() && lexemes[at + 1].kind == Syntax::Lparen;
    return hasBracket || isAmong(statement.keyword(), {Syntax::Store, Syntax::Recall}) ? Kind::Array : Kind::Variable;
  }

  void addName(const Statement& statement, std::size_t at, bool isOutermost) {
    const Lexeme& lexeme = statement.lexemes[at];
    const auto [spelling, range] = leading(lexeme.range, isAlphanumeric);
    const char last = characterAt(lexeme.range.end - 1);
    const int significant = ir::traitsOf(reading.dialect).significantCharacters;
    std::string name = significant == 0 ? spelling : spelling.substr(0, significant);
    if (last == '$' || last == '%') name += last;

    const ir::Position place = ir::locate(reading.source, range);
    const Mention* mention = mentionAt(place);
    if (mention != nullptr && mention->kind == Mention::Kind::UnknownTarget) return;
    const Syntax keyword = statement.keyword();
    const bool isAssigned = at == 0 || (at == 1 && isAmong(keyword, {Syntax::Let, Syntax::For}));
    index.occurrences.push_back(
        {.symbol = symbolOf({kindOfName(statement, at), name}),
         .place = place,
         .range = range,
         .spelling = mention != nullptr ? mention->name : spelling,
         .line = lineNumber(),
         .defines = (keyword == Syntax::Dim && isOutermost) || (keyword == Syntax::Def && at == 2),
         .sets = isAssigned ||
                 (isOutermost && isAmong(keyword, {Syntax::Read, Syntax::Input, Syntax::InputFile, Syntax::Get}))});
  }

  void addNames(const Statement& statement) {
    int depth = 0;
    for (std::size_t at = 0; at < statement.lexemes.size(); ++at) {
      const Syntax kind = statement.lexemes[at].kind;
      if (isName(kind) || kind == Syntax::Array) addName(statement, at, depth == 0);
      depth += (kind == Syntax::Lparen || kind == Syntax::Array) - (kind == Syntax::Rparen);
    }
  }

  const Reading& reading;
  const Bytes& image;
  Index& index;
  std::map<std::pair<std::uint32_t, std::uint32_t>, const Mention*> mentions;
  std::map<std::pair<Kind, std::string>, std::size_t> known;
  std::size_t line = 0;
};

}  // namespace

Index::Index(const Reading& reading) : missingLineMeansNext(ir::traitsOf(reading.dialect).missingLineMeansNext) {
  const Bytes& image = reading.source.image;
  Indexer indexer(reading, *this);
  indexer.addLabels();
  indexer.addLineNumbers();
  for (const StoredLine& line : splitImage(reading.dialect, image).lines) {
    linesByNumber.emplace_back(line.number, lines.size());
    lines.push_back({line, ir::traitsOf(reading.dialect).rom ? microsoftStatements(reading.dialect, image, line)
                                                             : zx80Statements(image, line)});
    indexer.addLine(lines.size() - 1);
  }
  std::ranges::sort(linesByNumber);
}

const Occurrence* Index::occurrenceAt(std::uint32_t row, std::uint32_t column) const {
  const Occurrence* found = nullptr;
  for (const Occurrence& each : occurrences) {
    const ir::Position& place = each.place;
    if (place.row != row || place.width == 0 || column < place.column || column > place.column + place.width) continue;
    if (found == nullptr || column < place.column + place.width) found = &each;
  }
  return found;
}

std::vector<const Occurrence*> Index::occurrencesOf(std::size_t symbol) const {
  std::vector<const Occurrence*> found;
  for (const Occurrence& each : occurrences)
    if (each.symbol == symbol) found.push_back(&each);
  return found;
}

std::optional<std::size_t> Index::landing(std::uint32_t number) const {
  const auto found = std::ranges::lower_bound(linesByNumber, std::pair(number, std::size_t{0}));
  if (found == linesByNumber.end() || (found->first != number && !missingLineMeansNext)) return std::nullopt;
  return found->second;
}

std::size_t Index::lineAt(std::int64_t offset) const {
  const auto isBefore = [&](const IndexedLine& line) { return std::cmp_less(line.stored.end, offset); };
  return std::ranges::partition_point(lines, isBefore) - lines.begin();
}

bool isMachinesOwn(ir::Dialect dialect, const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::Variable && isAmong(symbol.name, ir::traitsOf(dialect).ownVariables);
}

}  // namespace typein::frontend
