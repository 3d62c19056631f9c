#include "frontend/tokenise/listing.h"

#include "ir/core/input_error.h"

#include <fmt/core.h>

namespace typein::frontend {

std::string diagnostic(std::string_view file, ir::Position where, std::string_view kind, std::string_view text) {
  if (where.row == 0) return printable(fmt::format("{}: {}: {}", file, kind, text));
  return printable(fmt::format("{}:{}:{}: {}: {}", file, where.row, where.column, kind, text));
}

void refuse(std::string_view file, ir::Position where, std::string_view why) {
  throw ir::InputError(diagnostic(file, where, "error", why));
}

void refuse(std::string_view file, std::string_view why) {
  refuse(file, {}, why);
}

}  // namespace typein::frontend
