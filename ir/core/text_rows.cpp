#include "ir/core/text_rows.h"

#include "ir/core/input_error.h"

#include <algorithm>
#include <charconv>
#include <memory>

namespace typein::ir {
namespace {

constexpr std::int32_t kMostValues = 100000;

std::string_view withoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view takeUpTo(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text = withoutBlanks(text.substr(std::min(taken.size() + 1, text.size())));
  return withoutBlanks(taken);
}

bool readWhole(std::string_view text, auto& number) {
  const char* end = std::to_address(text.end());
  const std::from_chars_result result = std::from_chars(std::to_address(text.begin()), end, number);
  return result.ec == std::errc() && result.ptr == end;
}

}  // namespace

TextRow::TextRow(std::string_view text, int number) : rest(takeUpTo(text, ';')), comment(text), number(number) {}

std::string_view TextRow::word() {
  if (isEmpty()) fail("the row ends too soon");
  return takeUpTo(rest, ' ');
}

std::string_view TextRow::part() {
  if (isEmpty()) fail("the row ends too soon");
  return takeUpTo(rest, ',');
}

bool TextRow::take(std::string_view prefix) {
  if (!rest.starts_with(prefix)) return false;
  rest = withoutBlanks(rest.substr(prefix.size()));
  return true;
}

void TextRow::expect(std::string_view prefix) {
  if (!take(prefix)) fail("expected '" + std::string(prefix) + "'");
}

void TextRow::expectEnd() const {
  if (!isEmpty()) fail("unexpected '" + std::string(rest) + "'");
}

Type TextRow::type() {
  const std::string_view name = word();
  for (const Type type : {Type::Int, Type::Float, Type::String, Type::Place})
    if (nameOf(type) == name) return type;
  fail("unknown type '" + std::string(name) + "'");
}

std::int32_t TextRow::integer(std::string_view text, std::string_view prefix) const {
  std::int32_t value = 0;
  if (!text.starts_with(prefix) || !readWhole(text.substr(prefix.size()), value))
    fail("expected " + std::string(prefix) + "NUMBER, not '" + std::string(text) + "'");
  return value;
}

std::optional<std::int32_t> TextRow::line() const {
  if (!comment.starts_with("line ")) return std::nullopt;
  return integer(comment, "line ");
}

void TextRow::fail(std::string_view why) const {
  throw InputError("row " + std::to_string(number) + ": " + std::string(why));
}

std::vector<TextRow> rowsOf(std::string_view text) {
  std::vector<TextRow> rows;
  for (int number = 1; !text.empty(); ++number)
    if (const TextRow row(takeUpTo(text, '\n'), number); !row.isEmpty()) rows.push_back(row);
  return rows;
}

Value TextValues::operand(const TextRow& row, std::string_view text) {
  if (const auto known = values.find(text); known != values.end()) return known->second;
  double constant = 0;
  if (!readWhole(text, constant)) row.fail("no such value '" + std::string(text) + "'");
  std::int32_t whole = 0;
  const Value gap = spare.empty() ? kNone : spare.back();
  if (gap != kNone) spare.pop_back();
  return values[std::string(text)] = putConstant(gap, readWhole(text, whole) ? Type::Int : Type::Float, constant);
}

void TextValues::clear() {
  values.clear();
  spare.clear();
}

void TextValues::define(const TextRow& row, std::int32_t number, std::size_t size) {
  if (number > kMostValues) row.fail("the value's number is too large");
  auto value = static_cast<Value>(size);
  for (; value < number; ++value)
    spare.push_back(putConstant(kNone, Type::Int, 0));
  const std::string name = "%" + std::to_string(number);
  if (!values.emplace(name, value).second) row.fail(name + " is defined twice");
}

}  // namespace typein::ir
