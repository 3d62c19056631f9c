#include "frontend/edit/minify.h"

#include "frontend/edit/draft.h"
#include "frontend/edit/numbering.h"
#include "frontend/edit/reliance.h"
#include "frontend/edit/shorten.h"
#include "frontend/source/decode_text.h"
#include "frontend/source/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace typein::frontend {
namespace {

bool endsItsLine(const DraftStatement& statement) {
  return isAmong(statement.keyword(),
                 {Syntax::Goto, Syntax::Go, Syntax::Return, Syntax::End, Syntax::Run, Syntax::Resume}) ||
         (statement.afterThen && !statement.words.empty() && statement.words.front().kind == Word::Kind::Target);
}

// A false IF and an ONERR pass over the rest of their line.
bool maySkipRest(const DraftStatement& statement) {
  return isAmong(statement.keyword(), {Syntax::If, Syntax::Onerr});
}

bool isData(const DraftStatement& statement) {
  return statement.keyword() == Syntax::Data && !statement.afterThen;
}

bool hasOpenQuote(const Word& word) {
  return std::ranges::count(word.bytes, '"') % 2 == 1;
}

class Minifier {
public:
  Minifier(const Document& minified, const Reliances& found)
      : document(minified), index(minified.index), language(minified.language()), reliances(found),
        numbering(numberingFor(minified)), lines(draftOf(minified)), writer(minified), frozen(frozenLines()) {
    for (const std::size_t line : reliances.keptNumbers)
      numbering.kept.insert(index.lines[line].stored.number);
  }

  Bytes image() {
    dropWhatCannotRun();
    for (DraftLine& line : lines)
      dropWhatDoesNothing(line);
    dropEmptyLines();
    if (language.linksLines) dropNamesOfLoops();
    shortenNames();
    if (language.linksLines) {
      joinLines();
      turnTestsRound();
      for (DraftLine& line : lines)
        if (line.original >= frozen) finish(line);
    }
    return assemble();
  }

private:
  // How many lines at the start must stay as they are, because the program uses a REM among them.
  std::size_t frozenLines() const {
    std::size_t count = 0;
    for (const Touch& touch : reliances.touches) {
      const std::size_t line = index.lineAt(touch.offsets.least);
      if (line < index.lines.size() && std::cmp_greater_equal(touch.offsets.least, index.lines[line].stored.text) &&
          index.lines[line].statements.back().keyword() == Syntax::Rem)
        count = std::max(count, line + 1);
    }
    return count;
  }

  template <class Predicate>
  bool hasStatement(Predicate isWanted) const {
    return std::ranges::any_of(index.lines,
                               [&](const IndexedLine& line) { return std::ranges::any_of(line.statements, isWanted); });
  }

  ByteView textOf(const Statement& statement) const {
    return ByteView(document.source().image)
        .subspan(statement.range.begin, statement.range.end - statement.range.begin);
  }

  bool isReadOfStrings(const Statement& statement) const {
    return statement.keyword() == Syntax::Read && std::ranges::count(textOf(statement), '$') > 0;
  }

  // The ZX80 takes a REM with no text, and the line after it, for one comment.
  bool isEmptyZx80Comment(std::size_t line) const {
    const Statement& last = index.lines[line].statements.back();
    const ByteView text = textOf(last);
    return !language.linksLines &&
           (text.empty() || (last.keyword() == Syntax::Rem && std::ranges::count(text, 0) + 1 == std::ssize(text)));
  }

  bool mustStay(std::size_t line) const {
    return line < frozen || numbering.kept.contains(index.lines[line].stored.number) || isEmptyZx80Comment(line) ||
           (line > 0 && isEmptyZx80Comment(line - 1));
  }

  // Gives how many of its statements can run, and adds the lines that they lead to. After STOP a player may type CONT.
  std::size_t follow(std::size_t line, std::vector<std::size_t>& work) const {
    std::size_t count = 0;
    bool mayLeaveEarly = false;
    bool runsOn = true;
    for (const DraftStatement& statement : lines[line].statements) {
      if (!runsOn) break;
      ++count;
      for (const Word& word : statement.words)
        if (const auto target = word.kind == Word::Kind::Target ? index.landing(word.value) : std::nullopt)
          work.push_back(*target);
      mayLeaveEarly = mayLeaveEarly || maySkipRest(statement);
      runsOn = !endsItsLine(statement);
    }
    if ((runsOn || mayLeaveEarly) && line + 1 < lines.size()) work.push_back(line + 1);
    return count;
  }

  void dropWhatCannotRun() {
    const bool mayGoAnywhere = std::ranges::count(reliances.all, Aspect::LineNumbers, &Reliance::aspect) > 0;
    std::vector<std::size_t> running(lines.size());
    std::vector<std::size_t> work(reliances.entries.begin(), reliances.entries.end());
    for (std::size_t line = 0; line < lines.size(); ++line)
      if (line == 0 || mayGoAnywhere || mustStay(line)) work.push_back(line);
    while (!work.empty()) {
      const std::size_t line = work.back();
      work.pop_back();
      if (running[line] == 0) running[line] = follow(line, work);
    }
    for (DraftLine& line : lines) {
      std::vector<DraftStatement>& all = line.statements;
      const auto dead = all.begin() + static_cast<std::ptrdiff_t>(running[line.original]);
      if (line.original >= frozen) all.erase(std::remove_if(dead, all.end(), std::not_fn(isData)), all.end());
    }
  }

  void dropWhatDoesNothing(DraftLine& line) const {
    if (line.original < frozen || (!language.linksLines && mustStay(line.original))) return;
    for (DraftStatement& statement : line.statements) {
      if (statement.keyword() == Syntax::Rem && (language.linksLines || !statement.afterThen)) statement.words.clear();
      if (language.linksLines) shorten(language, statement);
      if (language.linksLines && isData(statement)) shortenData(statement.words.front().bytes, !readsStrings);
    }
    std::erase_if(line.statements, [](const DraftStatement& each) { return each.words.empty() && !each.afterThen; });
  }

  std::set<std::size_t> linesJumpedTo() const {
    std::set<std::size_t> targets;
    for (const DraftLine& line : lines)
      for (const DraftStatement& statement : line.statements)
        for (const Word& word : statement.words)
          if (const auto target = word.kind == Word::Kind::Target ? index.landing(word.value) : std::nullopt)
            targets.insert(*target);
    return targets;
  }

  // A jump to a line that goes lands on the next. So only one at the end has to stay.
  void dropEmptyLines() {
    const std::set<std::size_t> targets = linesJumpedTo();
    bool isAwaited = true;  // A program needs at least one line.
    for (DraftLine& line : lines) {
      isAwaited = line.statements.empty() && (isAwaited || targets.contains(line.original));
      const bool isNeeded = mustStay(line.original) || (isAwaited && &line == &lines.back());
      if (!line.statements.empty() || !isNeeded) continue;
      // On the ZX80 a REM needs some text, which a blank is not.
      Bytes comment{language.comment};
      if (!language.linksLines) comment.push_back(tokenOf(language, "-"));
      line.statements.push_back({{{.lexeme = Syntax::Rem, .bytes = std::move(comment)}}});
      isAwaited = false;
    }
    std::erase_if(lines, [](const DraftLine& line) { return line.statements.empty(); });
  }

  bool isEntered(const DraftLine& line, const std::set<std::size_t>& targets) const {
    const auto target = targets.lower_bound(&line == lines.data() ? 0 : (&line - 1)->original + 1);
    return (target != targets.end() && *target <= line.original) || mustStay(line.original);
  }

  // NEXT needs no name if the only way to it is straight on from its FOR.
  void dropNamesOfLoops() {
    const std::set<std::size_t> targets = linesJumpedTo();
    const Word* counter = nullptr;
    for (DraftLine& line : lines) {
      if (line.original < frozen) continue;
      if (isEntered(line, targets)) counter = nullptr;
      bool isConditional = false;
      for (DraftStatement& statement : line.statements) {
        std::vector<Word>& words = statement.words;
        isConditional = isConditional || maySkipRest(statement);
        if (!isAmong(statement.keyword(), {Syntax::For, Syntax::Next})) continue;
        const bool hasName = words.size() > 1 && words[1].kind == Word::Kind::Name;
        const bool opens = statement.keyword() == Syntax::For;
        if (!opens && hasName && words.size() == 2 && counter != nullptr && counter->value == words[1].value)
          words.pop_back();
        counter = opens && hasName && !isConditional ? &words[1] : nullptr;
      }
    }
  }

  struct NameUse {
    std::size_t symbol = 0;
    std::vector<std::span<const DraftStatement>> statements;  // One for each time that it is written.
  };

  // The most used first.
  std::vector<NameUse> namesInUse() const {
    std::vector<NameUse> uses(index.symbols.size());
    for (const DraftLine& line : lines)
      for (const DraftStatement& statement : line.statements)
        for (const Word& word : statement.words)
          if (word.kind == Word::Kind::Name) uses[word.value].statements.emplace_back(&statement, 1);
    for (std::size_t symbol = 0; symbol < uses.size(); ++symbol)
      uses[symbol].symbol = symbol;
    std::erase_if(uses, [](const NameUse& use) { return use.statements.empty(); });
    std::ranges::sort(uses, {}, [](const NameUse& use) { return std::pair(-std::ssize(use.statements), use.symbol); });
    return uses;
  }

  bool tryName(const NameUse& use, std::string name) {
    std::swap(writer.names[use.symbol], name);
    if (std::ranges::all_of(use.statements, [&](auto statement) { return writer.canBeTyped(statement); })) return true;
    writer.names[use.symbol] = std::move(name);
    return false;
  }

  // A name of one letter is another variable to the machine. Its first two letters are the same one.
  void shortenNames() {
    const bool sharesNames =
        reliances.mayShareNames || std::ranges::count(reliances.all, Aspect::Names, &Reliance::aspect) > 0;
    const std::vector<NameUse> uses = namesInUse();
    std::set<std::pair<Symbol::Kind, std::string>> taken;
    for (const NameUse& use : uses)
      taken.emplace(index.symbols[use.symbol].kind, index.symbols[use.symbol].name);
    for (const NameUse& use : uses) {
      const Symbol& symbol = index.symbols[use.symbol];
      const std::string own = symbol.letters();
      const bool isFree = own.size() > 1 && !sharesNames && !isMachinesOwn(document.dialect(), symbol);
      bool isNamed = false;
      for (const char letter : isFree ? own.front() + std::string("ABCDEFGHIJKLMNOPQRSTUVWXYZ") : "") {
        const std::pair key(symbol.kind, letter + symbol.suffix());
        isNamed = !taken.contains(key) && tryName(use, std::string(1, letter)) && taken.insert(key).second;
        if (isNamed) break;
      }
      if (!isNamed) tryName(use, own);
    }
  }

  bool takesMore(const DraftLine& line, const DraftLine& next) const {
    const Word* last = line.statements.back().words.empty() ? nullptr : &line.statements.back().words.back();
    if (line.original < frozen ||
        (last != nullptr && (last->lexeme == Syntax::Rem || (last->lexeme == Syntax::Data && hasOpenQuote(*last)))))
      return false;
    return std::ranges::none_of(line.statements, maySkipRest) || std::ranges::all_of(next.statements, isData);
  }

  static void closeString(DraftLine& line) {
    std::vector<Word>& words = line.statements.back().words;
    if (!words.empty() && words.back().lexeme == Syntax::String && hasOpenQuote(words.back()))
      words.back().bytes.push_back('"');
  }

  // The end of a line closes a string too. Blanks there would be lost in typing.
  static void openString(DraftLine& line) {
    std::vector<Word>& words = line.statements.back().words;
    if (words.empty() || words.back().lexeme != Syntax::String || hasOpenQuote(words.back())) return;
    Bytes& bytes = words.back().bytes;
    const auto last = static_cast<char>(bytes[bytes.size() - 2]);
    if (isAlphanumeric(last) || contains(".!?*,:;)'-=>/$%+", {&last, 1})) bytes.pop_back();
  }

  // What can be shortened only once the line has all its statements.
  void finish(DraftLine& line) const {
    for (DraftStatement& statement : line.statements) {
      const std::optional<DraftStatement> shorter = withoutZeroTest(language, statement);
      if (shorter && writer.canBeTyped({&*shorter, 1})) statement = *shorter;
    }
    std::vector<DraftStatement>& all = line.statements;
    const bool endsAnyway = &line == &lines.back() && all.size() > 1 && !all.back().afterThen;
    if (endsAnyway && all.back().keyword() == Syntax::End && all.back().words.size() == 1) all.pop_back();
    openString(line);
  }

  // The whole of a line, as LIST shows it, must fit in the machine's editor.
  void joinLines() {
    const std::uint32_t highest =
        (numbering.kept.empty() ? 0 : *numbering.kept.rbegin()) + lines.size() + numbering.avoided.size();
    writer.newTarget = [&](std::uint32_t target) { return index.landing(target) ? highest : target; };
    room = language.longestTyped - 1 - fmt::format("{} ", highest).size();
    const std::set<std::size_t> targets = linesJumpedTo();
    std::vector<DraftLine> joined;
    std::size_t width = 0;
    for (DraftLine& line : lines) {
      if (line.original >= frozen) closeString(line);
      const std::size_t own = writer.widthOf(line.statements);
      const bool extendsData =
          !joined.empty() && isData(joined.back().statements.back()) && isData(line.statements.front());
      const std::size_t wider = width + 1 + own - (extendsData ? std::string_view("DATA").size() : 0);
      if (joined.empty() || isEntered(line, targets) || wider > room || !takesMore(joined.back(), line)) {
        joined.push_back({line.original, std::move(line.statements)});
        width = own;
        continue;
      }
      if (extendsData) {
        Bytes& items = joined.back().statements.back().words.front().bytes;
        const Bytes& more = line.statements.front().words.front().bytes;
        items.push_back(',');
        items.insert(items.end(), more.begin() + 1, more.end());
        line.statements.erase(line.statements.begin());
      }
      std::ranges::move(line.statements, std::back_inserter(joined.back().statements));
      width = wider;
    }
    lines = std::move(joined);
  }

  // The line with its one IF and the next as one, if that IF only jumps over the next.
  std::optional<DraftLine> turnedRound(const DraftLine& line, const DraftLine& next, const DraftLine& after) const {
    const std::vector<DraftStatement>& all = line.statements;
    const std::vector<Word>& jump = all.back().words;
    if (!all.back().afterThen || jump.size() != 1 || jump.front().kind != Word::Kind::Target ||
        std::ranges::count_if(all, maySkipRest) != 1)
      return std::nullopt;
    const std::size_t landing = index.landing(jump.front().value).value_or(0);
    const std::optional<DraftStatement> test = opposite(language, all.end()[-2]);
    if (!test || landing <= next.original || landing > after.original || !mayFollowThen(next.statements.front()))
      return std::nullopt;
    DraftLine both{line.original, {all.begin(), all.end() - 2}};
    both.statements.push_back(*test);
    const std::size_t first = both.statements.size();
    both.statements.insert(both.statements.end(), next.statements.begin(), next.statements.end());
    both.statements[first].afterThen = true;
    shorten(language, both.statements[first]);
    if (writer.widthOf(both.statements) > room || !writer.canBeTyped(both.statements)) return std::nullopt;
    return both;
  }

  // READ finds no DATA there, and an INPUT that asks again would repeat the IF.
  bool mayFollowThen(const DraftStatement& statement) const {
    const Word& first = statement.words.front();
    return first.kind == Word::Kind::Name || (!first.bytes.empty() && language.startsStatement(first.bytes.front()) &&
                                              !isAmong(first.lexeme, {Syntax::Data, Syntax::Input, Syntax::Get}));
  }

  // IF A=1 THEN 30, 20 B=2 is IF A<>1 THEN B=2. But RESUME would repeat the IF too.
  void turnTestsRound() {
    if (hasStatement([](const Statement& each) { return each.keyword() == Syntax::Resume; })) return;
    const std::set<std::size_t> targets = linesJumpedTo();
    for (std::ptrdiff_t at = std::ssize(lines) - 3; at >= 0 && lines[at].original >= frozen; --at) {
      if (isEntered(lines[at + 1], targets)) continue;
      if (std::optional<DraftLine> both = turnedRound(lines[at], lines[at + 1], lines[at + 2])) {
        lines[at] = std::move(*both);
        lines.erase(lines.begin() + at + 1);
      }
    }
  }

  std::vector<std::uint32_t> chooseNumbers() {
    std::vector<std::uint32_t> old;
    old.reserve(lines.size());
    for (const DraftLine& line : lines)
      old.push_back(index.lines[line.original].stored.number);
    numbering.first = language.firstLine;
    std::vector<std::uint32_t> numbers = newNumbers(old, numbering).value_or(old);
    writer.newTarget = [this, numbers](std::uint32_t target) {
      const std::optional<std::size_t> line = index.landing(target);
      if (!line) return language.linksLines ? target : numbers.back() + 1;
      return numbers[std::ranges::lower_bound(lines, *line, {}, &DraftLine::original) - lines.begin()];
    };
    return numbers;
  }

  Bytes assemble() {
    const std::vector<std::uint32_t> numbers = chooseNumbers();
    const Bytes& old = document.source().image;
    Bytes text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Bytes head = headOfLine(language, numbers[i]);
      const Bytes bytes = writer.bytesOf(lines[i].statements);
      text.insert(text.end(), head.begin(), head.end());
      text.insert(text.end(), bytes.begin(), bytes.end());
      text.push_back(language.endOfLine);
    }
    const ByteView trailer = ByteView(old).subspan(index.lines.back().stored.end + 1);
    Bytes image(old.begin(), old.begin() + static_cast<std::ptrdiff_t>(index.lines.front().stored.begin));
    image.insert(image.end(), text.begin(), text.end());
    image.insert(image.end(), trailer.begin(), trailer.end());
    mendPointers(document.dialect(), image.size() - trailer.size(), image);
    return image;
  }

  const Document& document;
  const Index& index;
  const Language& language;
  const Reliances& reliances;
  Numbering numbering;
  std::vector<DraftLine> lines;
  DraftWriter writer;
  std::size_t frozen;
  bool readsStrings = hasStatement([this](const Statement& each) { return isReadOfStrings(each); });
  std::size_t room = 0;  // For a line's statements, in characters.
};

std::vector<std::string> rowsOf(const Document& document, const Bytes& image) {
  const std::string text =
      listingOf(document.dialect(), {.image = image, .pokes = document.source().pokes}, ListStyle::Compact);
  return decodeText(Bytes(text.begin(), text.end())).value_or(std::vector<std::string>());
}

}  // namespace

Minified minify(const Document& document, const Setting& setting) {
  requireWhole(document);
  if (document.index.lines.empty()) throw Refusal({}, "the listing has no lines");
  const Reliances reliances = findReliances(document, setting, DeadLines::Go);
  const Bytes image = Minifier(document, reliances).image();
  Minified result{rowsOf(document, image), image.size(), reliances.notes};

  const Document after(document.source().file, result.rows, {});
  if (after.dialect() != document.dialect() || after.source().image != image)
    throw Refusal({}, "the smaller program cannot be written as text that reads back the same");
  if (linesTooLong(after).size() > linesTooLong(document).size())
    throw Refusal({}, "a line that is as long as can be typed would get a longer number");
  requireUnnoticed(document, after, reliances, {Aspect::LineNumbers}, setting, result.notes);
  return result;
}

}  // namespace typein::frontend
