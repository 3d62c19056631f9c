#include "frontend/proofread/lookalikes.h"

#include "frontend/tokenise/text.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace typein::frontend::proof {
namespace {

constexpr Cost kUsual = 3;
constexpr Cost kLikely = 4.5;
constexpr Cost kRare = 5.5;
constexpr double kShareOfFurtherSlip = 0.5;

struct Confusion {
  char seen;  // A capital stands for either case.
  std::string_view usual;
  std::string_view rare;
};

constexpr auto kConfusions = std::to_array<Confusion>({
    {'O', "0", "DQ"}, {'0', "O", "DQ"}, {'D', "", "0O"}, {'Q', "", "0O"}, {'l', "1I", ""}, {'I', "1", "L"},
    {'1', "I", "L"},  {'|', "1I", ""},  {'!', "", "1I"}, {'S', "5$", ""}, {'5', "S", "$"}, {'$', "", "S5"},
    {'B', "8", ""},   {'8', "B", ""},   {'Z', "2", ""},  {'2', "Z", ""},  {'G', "6", ""},  {'6', "G", ""},
    {';', ":", ""},   {':', ";", ""},   {'.', ",", ""},  {'C', "(", ""},  {'(', "", "C"},  {'-', "=", ""},
    {'[', "(", ""},   {']', ")", ""},
});

const Confusion* confusionOf(char seen) {
  const auto* found = std::ranges::find(kConfusions, seen == 'l' ? seen : toUpper(seen), &Confusion::seen);
  return found == kConfusions.end() ? nullptr : found;
}

char inCase(char character, Case letters) {
  return letters == Case::Lower ? charset::toLower(character) : character;
}

}  // namespace

Changes lookalikesAt(std::string_view text, std::size_t offset, Case letters) {
  Changes changes;
  const Confusion* confusion = confusionOf(text[offset]);
  if (!confusion) return changes;
  const bool isSmallL = text[offset] == 'l';
  for (const char meant : confusion->usual)
    changes.push_back({offset, inCase(meant, letters), isSmallL && letters != Case::Upper ? kLikely : kUsual});
  // Among capitals, it may only have been typed without SHIFT.
  if (isSmallL && letters == Case::Upper) changes.push_back({offset, 'L', kLikely});
  for (const char meant : confusion->rare)
    changes.push_back({offset, inCase(meant, letters), meant == 'L' && letters == Case::Lower ? kUsual : kRare});
  return changes;
}

std::optional<Changes> changesToSpell(std::string_view text, std::size_t offset, std::string_view word, Case letters) {
  if (offset + word.size() > text.size()) return std::nullopt;
  Changes changes;
  for (const char wanted : word) {
    if (toUpper(text[offset]) != wanted) {
      const Changes options = lookalikesAt(text, offset, letters);
      const auto found = std::ranges::find(options, inCase(wanted, letters), &Change::meant);
      if (found == options.end()) return std::nullopt;
      changes.push_back(*found);
    }
    ++offset;
  }
  return changes;
}

std::optional<Changes> changesToDigits(std::string_view text, std::size_t offset, std::size_t length) {
  if (offset + length > text.size()) return std::nullopt;
  Changes changes;
  for (std::size_t at = offset; at < offset + length; ++at) {
    if (isDigit(text[at])) continue;
    const Changes options = lookalikesAt(text, at, Case::Upper);
    const auto found = std::ranges::find_if(options, isDigit, &Change::meant);
    if (found == options.end()) return std::nullopt;
    changes.push_back(*found);
  }
  return changes;
}

Cost costOf(const Changes& changes) {
  Cost total = 0;
  for (const Change& change : changes)
    total += change.cost * (&change == changes.data() ? 1 : kShareOfFurtherSlip);
  return total;
}

std::string changed(std::string text, const Changes& changes) {
  for (const Change& change : changes)
    text[change.offset] = change.meant;
  return text;
}

std::string nameOfCharacter(char character) {
  if (isDigit(character)) return fmt::format("the digit {}", character);
  return isLetter(character) ? fmt::format("the letter {}", character) : fmt::format("'{}'", character);
}

}  // namespace typein::frontend::proof
