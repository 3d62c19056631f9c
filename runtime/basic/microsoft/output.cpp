#include "runtime/basic/microsoft/output.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <string>

namespace typein::microsoft {

using basic::run;

void printText(std::string_view text) {
  for (const char character : text)
    if (!run.interrupted()) machine->print(character);
}

void printWhole(int number) {
  printText(std::to_string(number));
}

extern "C" {

void tp_print_number(double value) {
  if (run.interrupted()) return;
  // The digits pass through a temporary, so there must be one to spare.
  releaseTemporary(pushTemporary(0, 0));
  printText(formatNumber(value));
  if (!run.interrupted()) machine->printAfterNumber();
}

void tp_print_string(int32_t string) {
  if (run.interrupted()) return;
  const Text text = takeString(string);
  printText({reinterpret_cast<const char*>(text.data()), text.size()});
}

void tp_print_comma() {
  if (!run.interrupted()) machine->printComma();
}

void tp_print_tab(int32_t column) {
  if (!run.interrupted()) machine->printTab(column);
}

void tp_print_spaces(int32_t count) {
  if (!run.interrupted()) machine->printSpaces(count);
}

void tp_print_newline() {
  if (!run.interrupted()) machine->printNewline();
}

double tp_pos() {
  return run.interrupted() ? 0 : machine->cursorColumn();
}

}  // extern "C"
}  // namespace typein::microsoft
