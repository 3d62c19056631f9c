// What the rest of a listing says about one of its lines: which names and lines exist, and what habits it has.
#pragma once

#include "frontend/proofread/evidence.h"

#include <array>
#include <map>
#include <set>

namespace typein::frontend::proof {

// A reason to think that part of a line is not what was printed.
struct Doubt {
  Span span;
  Cost cost = 0;
  bool isFault = false;  // The machine would not do what the text seems to say, whatever the other lines hold.
  std::string reason;
  bool isError = false;
};

class Usage {
public:
  Usage(std::set<int> lineNumbers, Case letters) : letters(letters), lineNumbers(std::move(lineNumbers)) {}

  // Counts a line in, or with a weight of -1 out again.
  void count(const std::string& line, const Evidence& evidence, int weight = 1);

  // About a line that is not counted in.
  std::vector<Doubt> doubts(const std::string& line, const Evidence& evidence) const;
  bool knows(const std::string& name) const;
  std::vector<std::string> names() const;

  const Case letters;

private:
  struct Uses {
    int reads = 0;
    int writes = 0;
  };

  std::optional<Doubt> doubtOf(const Evidence::Name& name, const Evidence& evidence) const;
  std::optional<Doubt> doubtOf(const Evidence::Odd& odd) const;

  std::set<int> lineNumbers;
  std::map<std::string, Uses> uses;
  std::map<std::string, int> unreadWords;  // In statements that fail or go to machine code, and may set them.
  std::array<int, kOddityCount> habits{};
};

// Like PR1NT and COL0R.
bool hasDigitInWord(std::string_view name);

// The statement that holds the offset, with the colons at its ends.
Span statementAround(std::string_view line, std::size_t offset);

}  // namespace typein::frontend::proof
