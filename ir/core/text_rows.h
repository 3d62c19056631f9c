// What the text forms of the lowered and the compiled IR have in common, for their parsers.
#pragma once

#include "ir/core/program.h"

#include <functional>
#include <map>
#include <optional>
#include <utility>

namespace typein::ir {

// One row, to be taken apart from the left. All that fails throws InputError, with the row's number.
class TextRow {
public:
  TextRow(std::string_view text, int number);

  bool isEmpty() const { return rest.empty(); }
  std::string_view word();  // Up to a blank.
  std::string_view part();  // Up to a comma.
  bool take(std::string_view prefix);
  void expect(std::string_view prefix);
  void expectEnd() const;

  Type type();
  std::int32_t integer(std::string_view text, std::string_view prefix = "") const;  // Such as 12, or b12.
  std::optional<std::int32_t> line() const;                                         // Of the comment "; line 12".
  [[noreturn]] void fail(std::string_view why) const;

  std::int32_t indexIn(const auto& names, std::string_view name) const {
    for (std::int32_t index = 0; index < std::ssize(names); ++index)
      if (names[index] == name) return index;
    fail("unknown word '" + std::string(name) + "'");
  }

private:
  std::string_view rest;
  std::string_view comment;
  int number;
};

std::vector<TextRow> rowsOf(std::string_view text);  // Without those that say nothing.

// The values of one block by their text. Constants are not printed, so each is added when it is first used.
class TextValues {
public:
  // Replaces the instruction of that value, or with kNone adds one. Gives the value.
  using PutConstant = std::function<Value(Value, Type, double)>;

  explicit TextValues(PutConstant putConstant) : putConstant(std::move(putConstant)) {}

  Value operand(const TextRow& row, std::string_view text);
  // For the instruction that is about to be added after `size` others. Unused constants fill any gap before %`number`,
  // so that printed text keeps its numbers.
  void define(const TextRow& row, std::int32_t number, std::size_t size);
  void clear();

private:
  PutConstant putConstant;
  std::vector<Value> spare;  // The gaps, which later constants take.
  std::map<std::string, Value, std::less<>> values;
};

}  // namespace typein::ir
