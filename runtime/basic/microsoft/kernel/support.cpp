// The parts of typein/kernel.h that are not inlined.
#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/kernel/array_copies.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"
#include "typein/kernel.h"

#include <algorithm>
#include <charconv>

namespace typein::microsoft::kernel {

extern "C" {

tp_slot tp_slots[TP_SLOTS];
uint8_t tp_plain_pages[256];
int32_t tp_calls[TP_MOST_CALLS];

int32_t tp_collect_strings(int32_t bottom) {
  setWord(layout.strings, bottom);
  collectGarbage();
  return wordAt(layout.strings);
}

int32_t tp_format_number(double value) {
  constexpr double kFirstRounded = 1e8;  // The ROM scales a number to nine digits, which is exact below this.
  constexpr int kLongestWhole = 9;
  char* const digits = reinterpret_cast<char*>(tp_memory + TP_DIGITS);
  if (!isInt(value) || fabs(value) >= kFirstRounded) {
    const std::string text = formatNumber(value);
    return basic::run.takeError() ? 0 : static_cast<int32_t>(text.copy(digits, text.size()));
  }
  digits[0] = ' ';
  char* const first = layout.isApple() || value < 0 ? digits : digits + 1;
  return static_cast<int32_t>(std::to_chars(first, first + kLongestWhole, static_cast<int>(value)).ptr - digits);
}

double tp_parse_number(int32_t text, int32_t length) {
  const double value = parseNumber({tp_memory + text, static_cast<std::size_t>(length)}).value;
  return basic::run.takeError() ? NAN : value;
}

}  // extern "C"
}  // namespace typein::microsoft::kernel
