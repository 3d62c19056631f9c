#include "frontend/proofread/rereading.h"

#include <algorithm>

namespace typein::frontend::proof {
namespace {

constexpr Cost kWorthTelling = 1.4;  // By so much a reading must beat the text as it is,
constexpr Cost kSureMargin = 2;      // and by so much all others too, before it is taken.
constexpr Cost kLeastDoubt = 4;      // No change could pay for itself against less.
constexpr Cost kLeastProgress = 0.2;

constexpr double kWeightOfErrors = 7;  // In choosing which trials to go on from.
constexpr std::size_t kBeamWidth = 3;
constexpr int kMostMoves = 12;
constexpr std::size_t kLongestNumber = 6;
constexpr std::size_t kMostReadingsShown = 3;

// In characters of lines tried. A listing of another BASIC has errors everywhere, and none that a search can mend.
constexpr long kAllowance = 150'000;
constexpr long kAllowanceForEachRepair = 20'000;
constexpr long kCostOfTrial = 20;

Span wordAround(std::string_view line, std::size_t offset) {
  Span word{offset, offset + countWhile(line.substr(offset), isAlphanumeric)};
  while (word.begin > 0 && isAlphanumeric(line[word.begin - 1]))
    --word.begin;
  return word;
}

// What all the likely readings agree on is sure, though the rest may not be.
Changes commonTo(const std::vector<Changes>& readings) {
  Changes agreed = readings.front();
  std::erase_if(agreed, [&](const Change& change) {
    return std::ranges::any_of(readings, [&](const Changes& other) { return std::ranges::count(other, change) == 0; });
  });
  return agreed;
}

// Whether the line may be meant as it stands, however well the changes fit.
bool mayBeMeant(std::string_view line, const Changes& changes, bool hasFault) {
  // A statement that works may well be meant, as when D=0 sets a variable that is left over.
  const auto swapsLetters = [&](const Change& change) {
    return isLetter(change.meant) && isLetter(line[change.offset]) && line[change.offset] != 'l';
  };
  // $3280 is 53280, but $8000 is as likely an address from a BASIC that takes hexadecimal.
  const auto isRoundHex = [&](const Change& change) {
    const std::string_view digits = line.substr(change.offset + 1);
    return line[change.offset] == '$' && countWhile(digits, isDigit) == 4 && digits.substr(2, 2) == "00";
  };
  return (!hasFault && std::ranges::any_of(changes, swapsLetters)) || std::ranges::any_of(changes, isRoundHex);
}

}  // namespace

Rereader::Rereader(ir::Dialect dialect, Spelling spelling, const Usage& usage)
    : dialect(dialect), spelling(spelling), usage(usage), allowance(kAllowance) {
  for (int token = 0; token <= UINT8_MAX; ++token) {
    const std::string_view keyword = languageOf(dialect).keyword(token);
    if (keyword.size() > 1) keywords.emplace_back(keyword);
  }
  // The ZX80 has these as letters, or as other spellings.
  if (!languageOf(dialect).linksLines)
    keywords.insert(keywords.end(), {"GOTO", "GOSUB", "CHR$(", "STR$(", "CODE(", "ABS(", "USR("});
}

// To get past an error is progress, even if the text beyond it brings doubts and errors of its own.
bool Rereader::Trial::improvesOn(const Trial& other) const {
  const auto firstError = [](const Trial& trial) {
    const auto found = std::ranges::find_if(trial.doubts, &Doubt::isError);
    return found == trial.doubts.end() ? trial.line.size() + 1 : found->span.end;
  };
  return ofDoubts + kLeastProgress < other.ofDoubts || firstError(*this) > firstError(other);
}

void Rereader::weigh(Trial& trial, Span span) const {
  trial.doubts = usage.doubts(trial.line, trial.evidence);
  for (const Doubt& doubt : trial.doubts) {
    trial.ofDoubts += doubt.cost;
    trial.ofErrors += doubt.isError ? doubt.cost : 0;
  }
  std::erase_if(trial.doubts, [&](const Doubt& doubt) {
    const bool isPastEnd = doubt.span.begin + 1 >= span.end && doubt.span.end > span.end;
    return doubt.cost < kLeastDoubt || isPastEnd || doubt.span.begin >= span.end || doubt.span.end <= span.begin;
  });
}

// One character, or all those of a keyword, a known name or a number at once, since half a word is no better than none.
std::vector<Rereader::Move> Rereader::movesFrom(const Trial& trial, const std::vector<std::string>& names) const {
  const std::string& line = trial.line;
  std::vector<Move> moves;
  const auto addWord = [&](const std::optional<Changes>& changes) {
    if (changes && changes->size() > 1) moves.push_back({*changes});
  };
  for (std::size_t at = 0; at < line.size(); ++at) {
    const auto isNear = [&](const Doubt& doubt) {
      return (doubt.isFault || !seeksOnlyFaults) && doubt.span.touches({at, at + 1});
    };
    if (std::ranges::none_of(trial.doubts, isNear)) continue;
    for (const std::string& keyword : keywords) {
      const std::optional<Changes> changes = changesToSpell(line, at, keyword, usage.letters);
      if (changes && !changes->empty()) moves.push_back({*changes, keyword.size() > 2});
    }
    for (const Change& change : lookalikesAt(line, at, usage.letters))
      moves.push_back({{change}});
    for (const std::string& name : names)
      addWord(changesToSpell(line, at, name, usage.letters));
    for (std::size_t length = 2; length <= kLongestNumber; ++length)
      addWord(changesToDigits(line, at, length));
  }
  return moves;
}

std::optional<Rereader::Trial> Rereader::attempt(const Trial& from, const Changes& move, Span span,
                                                 const std::vector<bool>& mayChange) {
  for (const Change& change : move) {
    const bool isChangedAlready = std::ranges::count(from.changes, change.offset, &Change::offset) > 0;
    if (!span.contains(change.offset) || !mayChange[change.offset] || isChangedAlready) return std::nullopt;
  }
  Trial trial{.changes = from.changes, .line = changed(from.line, move), .ofChanges = from.ofChanges + costOf(move)};
  if (allowance < 0 || !tried.insert(trial.line).second) return std::nullopt;
  allowance -= kCostOfTrial + static_cast<long>(trial.line.size());
  trial.changes.insert(trial.changes.end(), move.begin(), move.end());
  trial.evidence = examine(dialect, spelling, trial.line);
  // To hide a fault where the machine does not look is not to mend it.
  for (const Span& unread : trial.evidence.unread) {
    const auto isHidden = [&](const Change& change) { return unread.contains(change.offset); };
    if (std::ranges::any_of(trial.changes, isHidden)) return std::nullopt;
  }
  weigh(trial, span);
  return trial;
}

std::vector<Rereader::Trial> Rereader::search(const Trial& written, Span span, const std::vector<bool>& mayChange) {
  tried.clear();
  const std::vector<std::string> names = usage.names();
  std::vector<Trial> all;
  std::vector<Trial> beam{written};
  for (int depth = 0; depth < kMostMoves && !beam.empty(); ++depth) {
    std::vector<Trial> next;
    for (const Trial& from : beam) {
      for (const Move& move : movesFrom(from, names)) {
        std::optional<Trial> trial = attempt(from, move.changes, span, mayChange);
        // F0R I=1 T0 9 is a legal assignment, and FOR I=1 T0 9 is not, but it is on the way.
        if (trial && (trial->improvesOn(from) || move.makesKeyword)) next.push_back(std::move(*trial));
      }
    }
    std::ranges::sort(next, {}, [](const Trial& trial) { return trial.cost() + kWeightOfErrors * trial.ofErrors; });
    all.insert(all.end(), next.begin(), next.end());
    // Whatever grows from a trial costs at least its changes.
    const Cost best = all.empty() ? 0 : std::ranges::min_element(all, {}, &Trial::cost)->cost();
    std::erase_if(next, [&](const Trial& trial) { return trial.doubts.empty() || trial.ofChanges > best; });
    next.resize(std::min(next.size(), kBeamWidth));
    beam = std::move(next);
  }
  return all;
}

// To read SCORE as SC0RE gets rid of a keyword, but only by making up a name that the listing does not have.
bool Rereader::makesUpName(const Trial& trial, const Trial& written) const {
  return std::ranges::any_of(trial.evidence.names, [&](const Evidence::Name& name) {
    const auto isInside = [&](const Change& change) { return name.span.contains(change.offset); };
    const auto isSame = [&](const Evidence::Name& other) { return other.spelling == name.spelling; };
    if (std::ranges::none_of(trial.changes, isInside)) return false;
    if (hasDigitInWord(name.spelling)) return true;
    if (usage.knows(name.spelling) || std::ranges::any_of(written.evidence.names, isSame) ||
        countWhile(name.spelling, isAlphanumeric) == 1)
      return false;
    const auto restoresLetter = [&](const Change& change) {
      const char seen = written.line[change.offset];
      return !isInside(change) || (seen == 'l' && usage.letters == Case::Upper) ||
             (isDigit(seen) && !name.spelling.ends_with('(') && change.offset == name.span.begin &&
              std::ranges::none_of(name.spelling, isDigit));
    };
    return !std::ranges::all_of(trial.changes, restoresLetter);
  });
}

// Nor is GOLD a misread 60LD, though PRINT would take that for two things to print.
bool Rereader::runsDigitIntoName(const Trial& trial) const {
  return std::ranges::any_of(trial.changes, [&](const Change& change) {
    if (!isDigit(change.meant)) return false;
    std::string_view after = std::string_view(trial.line).substr(change.offset);
    after.remove_prefix(countWhile(after, isDigit));
    const bool isExponent =
        startsWithWord(after, "E") && after.size() > 1 && contains("+-0123456789", after.substr(1, 1));
    const auto follows = [&](const std::string& keyword) { return startsWithWord(after, keyword); };
    return !after.empty() && isLetter(after.front()) && !isExponent && std::ranges::none_of(keywords, follows);
  });
}

// In PRINT A$;DIME$ the semicolon is sound, and the machine stops at a name that begins with a keyword. A colon before
// that gets rid of the error, but only by making a statement of the name.
bool Rereader::splitsName(const Trial& trial, const Trial& written) const {
  const std::string_view line = written.line;
  return std::ranges::any_of(trial.changes, [&](const Change& change) {
    const std::size_t begin = line.find_first_not_of(' ', change.offset + 1);
    const auto stopsThere = [&](const Evidence::Error& error) { return error.span.begin == begin; };
    if (change.meant != ':' || std::ranges::none_of(written.evidence.errors, stopsThere)) return false;
    Span word{begin, begin + countWhile(line.substr(begin), isLetter)};
    if (line.substr(word.end).starts_with('$')) ++word.end;
    const bool isKeywordAlone = std::ranges::count(keywords, upperCase(line.substr(begin, word.end - begin))) > 0;
    return !isKeywordAlone && isUnlikelyStatement(trial, word);
  });
}

// What follows the word's keyword is doubtful, a comment, a name that is nowhere else, or no array after DIM.
bool Rereader::isUnlikelyStatement(const Trial& trial, Span word) const {
  const std::vector<Evidence::Name>& names = trial.evidence.names;
  const bool isDim = startsWithWord(std::string_view(trial.line).substr(word.begin), "DIM");
  const auto beginsInWord = [&](const Span& span) { return word.contains(span.begin); };
  const auto isUnlikely = [&](const Evidence::Name& name) {
    const bool isLone =
        !usage.knows(name.spelling) && std::ranges::count(names, name.spelling, &Evidence::Name::spelling) == 1;
    return beginsInWord(name.span) && (isLone || (isDim && !name.spelling.ends_with('(')));
  };
  return std::ranges::any_of(trial.doubts, beginsInWord, &Doubt::span) ||
         std::ranges::any_of(trial.evidence.unread, beginsInWord) || std::ranges::any_of(names, isUnlikely);
}

// No fault may be left in a statement that was changed, nor any doubt of a word that was, like the H of H AND 5.
bool Rereader::isMended(const Trial& trial, const Trial& written) {
  if (std::ranges::any_of(trial.doubts, &Doubt::isFault)) return false;
  // PRINT takes almost any words after a semicolon.
  if (std::ranges::count(trial.changes, ';', &Change::meant) > 0 && !trial.doubts.empty()) return false;
  const bool hadFault = std::ranges::any_of(written.doubts, &Doubt::isFault);
  return std::ranges::none_of(trial.changes, [&](const Change& change) {
    const auto failsThere = [&](const Evidence::Error& error) {
      const Span statement = statementAround(trial.line, error.span.begin);
      return statement.contains(change.offset) && change.meant != ':';
    };
    const auto isOfWord = [&](const Doubt& doubt) {
      return !doubt.span.contains(change.offset) && wordAround(trial.line, change.offset).contains(doubt.span.begin);
    };
    return std::ranges::any_of(trial.evidence.errors, failsThere) ||
           (!hadFault && std::ranges::any_of(trial.doubts, isOfWord));
  });
}

Rereading Rereader::reread(const std::string& line, const Evidence& evidence, Span span,
                           const std::vector<bool>& mayChange, const Support& support, bool onlyFaults) {
  seeksOnlyFaults = onlyFaults;
  Trial written{.line = line, .evidence = evidence};
  weigh(written, span);
  if (written.doubts.empty()) return {};

  struct Ranked {
    Cost cost;
    const Trial* trial;
  };
  const std::vector<Trial> trials = search(written, span, mayChange);
  std::vector<Ranked> ranked;
  for (const Trial& trial : trials) {
    if (trial.cost() + kWorthTelling <= written.cost() && isMended(trial, written) && !makesUpName(trial, written) &&
        !runsDigitIntoName(trial) && !splitsName(trial, written))
      ranked.push_back({trial.cost() - support(trial.line, trial.evidence, trial.changes), &trial});
  }
  if (ranked.empty()) return {};
  std::ranges::sort(ranked, {}, &Ranked::cost);

  const Ranked& best = ranked.front();
  Rereading result{.reason = std::ranges::max(written.doubts, {}, &Doubt::cost).reason};
  for (const Ranked& each : ranked) {
    if (each.cost < best.cost + kSureMargin) result.readings.push_back(each.trial->changes);
  }
  const Changes agreed = commonTo(result.readings);
  const bool hasFault = std::ranges::any_of(written.doubts, &Doubt::isFault);
  result.isSure =
      !agreed.empty() && !mayBeMeant(line, agreed, hasFault) && best.trial->cost() + kSureMargin <= written.cost();
  if (result.isSure) result.readings = {agreed};
  result.readings.resize(std::min(result.readings.size(), kMostReadingsShown));
  allowance += kAllowanceForEachRepair;
  return result;
}

}  // namespace typein::frontend::proof
