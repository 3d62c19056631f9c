// Searches for the reading of a statement that costs least: in characters changed, and in doubts that remain.
#pragma once

#include "frontend/proofread/usage.h"

#include <functional>

namespace typein::frontend::proof {

struct Rereading {
  std::vector<Changes> readings;  // The best, and any that are nearly as good. Empty if the text is best as it is.
  bool isSure = false;
  std::string reason;
};

class Rereader {
public:
  // `support` says how well a changed line fits in with its neighbours. It decides only between readings.
  using Support = std::function<Cost(const std::string& line, const Evidence& evidence, const Changes& changes)>;

  Rereader(ir::Dialect dialect, Spelling spelling, const Usage& usage);

  // Changes only characters in the span for which `mayChange` is true. The line must not be counted in the usage.
  Rereading reread(const std::string& line, const Evidence& evidence, Span span, const std::vector<bool>& mayChange,
                   const Support& support, bool onlyFaults);

private:
  struct Trial {
    Changes changes;
    std::string line;
    Evidence evidence;
    std::vector<Doubt> doubts;  // In the span.
    Cost ofChanges = 0;
    Cost ofDoubts = 0;  // In the whole line.
    Cost ofErrors = 0;  // A part of that.

    Cost cost() const { return ofChanges + ofDoubts; }
    bool improvesOn(const Trial& other) const;
  };

  struct Move {
    Changes changes;
    bool makesKeyword = false;
  };

  void weigh(Trial& trial, Span span) const;
  std::vector<Move> movesFrom(const Trial& trial, const std::vector<std::string>& names) const;
  std::optional<Trial> attempt(const Trial& from, const Changes& move, Span span, const std::vector<bool>& mayChange);
  std::vector<Trial> search(const Trial& written, Span span, const std::vector<bool>& mayChange);
  bool makesUpName(const Trial& trial, const Trial& written) const;
  bool runsDigitIntoName(const Trial& trial) const;
  bool splitsName(const Trial& trial, const Trial& written) const;
  bool isUnlikelyStatement(const Trial& trial, Span word) const;
  static bool isMended(const Trial& trial, const Trial& written);

  ir::Dialect dialect;
  Spelling spelling;
  const Usage& usage;
  std::vector<std::string> keywords;
  std::set<std::string> tried;
  bool seeksOnlyFaults = false;
  long allowance;
};

}  // namespace typein::frontend::proof
