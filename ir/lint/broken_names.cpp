#include "ir/lint/broken_names.h"

#include "ir/analysis/doubtful_names.h"
#include "ir/analysis/hidden_jumps.h"
#include "runtime/charset/ascii.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace typein::lint {
namespace {

using Offset = std::uint32_t;

using charset::isDigit;
using charset::isUpper;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// What follows THEN is a statement of its own.
struct Statement {
  ir::Range range;
  bool isCode = true;
  std::optional<Offset> failure;
  std::vector<ir::Range> words;  // Runs of letters, digits and keywords with no blank among them.
};

class Finder {
public:
  explicit Finder(const ir::Program& program) : program(program), source(program.source) {
    for (const ir::Remark& remark : source.remarks) {
      if (remark.rule == "syntax-error" || remark.rule == "type-mismatch") failures.insert(remark.range.begin);
    }
  }

  std::vector<BrokenName> find() {
    std::vector<Statement> statements = split();
    std::erase_if(statements, [&](const Statement& statement) { return hasOtherFault(statement); });
    for (const Statement& statement : statements) {
      if (isAssignedName(statement)) add(statement.words[0]);
      if (statement.failure) addNameAtFailure(statement);
    }
    findAssignedSpellings();
    const std::set<std::string> proven = names;
    for (const Statement& statement : statements) {
      for (const ir::Range word : statement.words) {
        addProvenNames(statement, word, proven);
        if (statement.isCode && word.begin != statement.range.begin && isMadeOfStrangers(word)) add(word);
      }
    }
    std::vector<BrokenName> inOrder;
    inOrder.reserve(found.size());
    for (const auto& [begin, name] : found)
      inOrder.push_back(name);
    return inOrder;
  }

private:
  std::string_view keyword(Offset at) const { return program.traits->language.keyword(source.image[at]); }
  bool isWordKeyword(Offset at) const { return !keyword(at).empty() && isUpper(keyword(at)[0]); }
  bool isPlain(Offset at) const { return isUpper(byte(at)) || isDigit(byte(at)); }
  char byte(Offset at) const { return static_cast<char>(source.image[at]); }

  Offset skipBlanks(Offset at) const {
    while (byte(at) == ' ')
      ++at;
    return at;
  }

  // Applesoft keeps no blanks, so only the user's own text can show them.
  bool touchesNext(Offset at) const {
    if (isWordKeyword(at) && !isUpper(keyword(at).back())) return false;
    if (!source.isText) return true;
    const ir::Position& here = source.positions[at];
    const ir::Position& next = source.positions[at + 1];
    return here.row != next.row || here.column + here.width >= next.column;
  }

  // Applesoft finds keywords across blanks too, as the AT of A THEN. That is not inside a name.
  bool spansBlank(Offset at) const {
    const ir::Position& place = source.positions[at];
    if (!source.isText || place.row == 0 || !isWordKeyword(at)) return false;
    const std::string written = source.rows[place.row - 1].substr(place.column - 1, place.width);
    return written.find(' ') < written.find_last_not_of(" =:(#$");
  }

  std::vector<ir::Range> wordsOf(ir::Range range) const {
    std::vector<ir::Range> words;
    bool inQuotes = false;
    for (Offset at = range.begin; at < range.end; ++at) {
      inQuotes ^= byte(at) == '"';
      if (inQuotes || (!isPlain(at) && !isWordKeyword(at)) || spansBlank(at)) continue;
      if (words.empty() || words.back().end != at || !touchesNext(at - 1)) words.push_back({at, at});
      ++words.back().end;
    }
    return words;
  }

  std::vector<Statement> split() const {
    std::vector<Statement> statements;
    bool afterThen = false;
    for (const ir::Block& block : program.blocks) {
      if (!block.continues || afterThen) statements.push_back({block.range, block.kind == ir::BlockKind::Code});
      statements.back().range.end = block.range.end;
      afterThen = block.terminator.flow == ir::Flow::Branch;
    }
    for (Statement& statement : statements) {
      statement.words = wordsOf(statement.range);
      const auto failure = failures.lower_bound(statement.range.begin);
      if (failure != failures.end() && *failure <= statement.range.end) statement.failure = *failure;
    }
    return statements;
  }

  std::string spell(ir::Range word, std::string_view aroundKeywords = "") const {
    std::string text;
    for (Offset at = word.begin; at < word.end; ++at) {
      if (at > word.begin && (!isPlain(at) || !isPlain(at - 1))) text += aroundKeywords;
      text += isPlain(at) ? std::string(1, byte(at)) : std::string(keyword(at));
    }
    return text.ends_with('=') || text.ends_with('(') ? text.substr(0, text.size() - 1) : text;
  }

  std::optional<Offset> firstKeyword(ir::Range word) const {
    for (Offset at = word.begin; at < word.end; ++at) {
      if (!isPlain(at)) return at;
    }
    return std::nullopt;
  }

  void add(ir::Range word) {
    const std::optional<Offset> inside = firstKeyword(word);
    if (!inside || isDigit(byte(word.begin))) return;
    const auto after = found.lower_bound(word.end);
    if (after != found.begin() && std::prev(after)->second.range.end > word.begin) return;
    found[word.begin] = {word, spell(word), spell(word, " "), keyword(*inside)};
    if (word.end - word.begin > 1) names.insert(spell(word));
  }

  // The offset of the sign, if the statement looks like WORD=, WORD$= or WORD(...)=.
  std::optional<Offset> equalsSign(const Statement& statement) const {
    if (statement.words.empty() || statement.words[0].begin != statement.range.begin) return std::nullopt;
    Offset at = statement.words[0].end;
    if (keyword(at - 1).ends_with('=')) return at - 1 > statement.range.begin ? std::optional(at - 1) : std::nullopt;
    int depth = keyword(at - 1).ends_with('(') ? 1 : 0;
    if (byte(at) == '$' || byte(at) == '%') ++at;
    for (at = skipBlanks(at); at < statement.range.end && (depth > 0 || byte(at) == '('); at = skipBlanks(at + 1))
      depth += byte(at) == '(' ? 1 : byte(at) == ')' ? -1 : 0;
    const bool isSign = at < statement.range.end && (keyword(at) == "=" || byte(at) == '=');
    return isSign ? std::optional(at) : std::nullopt;
  }

  // No name is to blame in a misspelt FOR, in prose that lacks its REM, or in a keyword that was left as letters.
  bool hasOtherFault(const Statement& statement) const {
    const ir::Range range = statement.range;
    if (!statement.failure || !isPlain(range.begin)) return false;
    bool assigns = false;
    for (Offset at = range.begin; at < range.end; ++at)
      assigns |= keyword(at).ends_with('=');
    return !assigns || beginsWithKeywordInLetters(range) ||
           analysis::isBrokenFor(program, program.blocks[analysis::blockAt(program, range.begin)]);
  }

  // Only a tool other than the machine's tokeniser leaves one so.
  bool beginsWithKeywordInLetters(ir::Range range) const {
    const std::string_view bytes(reinterpret_cast<const char*>(&source.image[range.begin]), range.end - range.begin);
    for (int token = 0; token <= UINT8_MAX; ++token) {
      const std::string_view word = program.traits->language.keyword(token);
      if (!word.empty() && bytes.starts_with(word)) return true;
    }
    return false;
  }

  bool isAssignedName(const Statement& statement) const {
    const std::optional<Offset> sign = equalsSign(statement);
    if (!sign || !statement.isCode) return false;
    const std::string_view first = keyword(statement.range.begin);
    const bool standsAlone = statement.words[0].end == statement.range.begin + 1;
    if (isOneOf(first, {"IF", "LET", "PRINT"})) return standsAlone && skipBlanks(statement.range.begin + 1) == *sign;
    if (!isOneOf(first, {"FOR", "ON", "DEF", "POKE"})) return true;
    return statement.failure && (*statement.failure <= *sign || *statement.failure == statement.range.end);
  }

  // The word around a keyword, less the keywords that give the statement its shape.
  ir::Range trimmed(const Statement& statement, ir::Range word, Offset culprit) const {
    const bool isLoop = keyword(statement.range.begin) == "FOR";
    for (Offset at = word.begin; at < word.end; ++at) {
      const bool separates = at == statement.range.begin ? !isPlain(at)
                                                         : isOneOf(keyword(at), {"THEN", "GOTO", "GOSUB", "FN"}) ||
                                                               (isLoop && isOneOf(keyword(at), {"TO", "STEP"}));
      if (separates && at < culprit) word.begin = at + 1;
      if (separates && at > culprit) word.end = at;
    }
    return word;
  }

  // The parser stops at a keyword that cannot stand there, or just after one that lacks its operand.
  void addNameAtFailure(const Statement& statement) {
    Offset before = std::max(*statement.failure - 1, statement.range.begin);
    while (before > statement.range.begin && byte(before) == ' ')
      --before;
    for (const Offset culprit : {*statement.failure, before}) {
      const auto word = std::ranges::find_if(statement.words, [&](ir::Range each) { return each.end > culprit; });
      if (word == statement.words.end() || word->begin > culprit || isPlain(culprit)) continue;
      // A first word that is not assigned to is more likely a statement of another BASIC, like COLOR or RANDOMIZE.
      const ir::Range name = trimmed(statement, *word, culprit);
      if (name.begin == statement.range.begin || isOneOf(keyword(culprit), {"THEN", "GOTO", "GOSUB"})) continue;
      const std::uint8_t* image = source.image.data();
      if (std::any_of(image + name.begin, image + name.end, isUpper)) return add(name);
    }
  }

  // A proven name counts wherever it stands between keywords or at the ends of a word.
  void addProvenNames(const Statement& statement, ir::Range word, const std::set<std::string>& proven) {
    constexpr Offset kLongestName = 40;
    if (proven.empty()) return;
    if (word.begin == statement.range.begin && equalsSign(statement) && proven.contains(spell(word))) {
      if (!isOneOf(keyword(word.begin), {"FOR", "IF", "ON"})) add(word);
    }
    for (Offset begin = word.begin; begin < word.end && statement.isCode; ++begin) {
      if (begin == statement.range.begin || (begin > word.begin && isPlain(begin - 1))) continue;
      for (Offset end = std::min(word.end, begin + kLongestName); end > begin + 1; --end) {
        if ((end == word.end || !isPlain(end)) && proven.contains(spell({begin, end}))) add({begin, end});
      }
    }
  }

  void findAssignedSpellings() {
    for (const ir::Block& block : program.blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        if (instruction.variable == ir::kNone || instruction.access == ir::Access::Read) continue;
        assigned.insert(program.variables[instruction.variable].name);
      }
    }
  }

  bool isMachinesOwn(const std::string& name) const {
    return fmt::format(" {} ", program.traits->ownVariables).find(" " + name + " ") != std::string::npos;
  }

  // SC OR E is a legal expression, but not a likely one in a program that sets neither SC nor E.
  bool isMadeOfStrangers(ir::Range word) const {
    if (!source.isText || word.end - word.begin < 2) return false;
    std::string piece;
    bool hasPiece = false;
    for (Offset at = word.begin; at <= word.end; ++at) {
      if (at < word.end && isPlain(at)) {
        piece += byte(at);
        continue;
      }
      if (at < word.end && !isOneOf(keyword(at), {"AND", "OR", "NOT"})) return false;
      if (piece.empty() && at < word.end && keyword(at) != "NOT") return false;
      if (piece.empty()) continue;
      const std::string suffix = byte(at) == '$' || byte(at) == '%' ? std::string(1, byte(at)) : "";
      if (isDigit(piece[0]) || assigned.contains(piece.substr(0, 2) + suffix)) return false;
      if (isMachinesOwn(piece)) return false;
      hasPiece = true;
      piece.clear();
    }
    return hasPiece && isPlain(word.end - 1);
  }

  const ir::Program& program;
  const ir::Source& source;
  std::set<Offset> failures;
  std::set<std::string> assigned;  // The variables, as the machine keeps their names.
  std::set<std::string> names;     // The broken ones that have been found, as they are spelt.
  std::map<Offset, BrokenName> found;
};

}  // namespace

std::vector<BrokenName> findBrokenNames(const ir::Program& program) {
  return program.traits->language.findsKeywordsInNames ? Finder(program).find() : std::vector<BrokenName>();
}

}  // namespace typein::lint
