#pragma once

#include <stdexcept>
#include <string>

namespace typein::ir {

// Why typein cannot go on with an input. what() is the whole message, from "FILE: error: " on, safe for a terminal.
class InputError : public std::runtime_error {
public:
  static constexpr int kCannotCompile = 1;
  static constexpr int kUsageOrUnreadable = 2;

  explicit InputError(const std::string& message, int exitStatus = kCannotCompile)
      : std::runtime_error(message), status(exitStatus) {}

  int status;
};

}  // namespace typein::ir
