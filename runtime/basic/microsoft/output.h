// Printing through Machine::print. Each stops when an event is pending.
#pragma once

#include <string_view>

namespace typein::microsoft {

void printText(std::string_view text);
void printWhole(int number);  // LINPRT: with no blank before or after.

}  // namespace typein::microsoft
