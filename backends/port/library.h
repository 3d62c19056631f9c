// The helpers that a port may call, which are kept as C in library/.
//
// A helper is a paragraph of one of those files, and defines one name. A later file's helper replaces an earlier one of
// that name. A port gets those that it names, and those that they name.
#pragma once

#include "ir/core/traits.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace typein::port {

constexpr unsigned char kStandInForZero = 254;  // See library/any_code.c.

// What a program's strings can hold.
struct Repertoire {
  bool beyondAscii = false;
  bool zero = false;  // Or the code that stands in for it.
};

class Library {
public:
  Library(const ir::Traits& traits, Repertoire repertoire);

  struct Selection {
    std::string declarations;     // For the top of the file.
    std::string definitions;      // For its end.
    std::set<std::string> names;  // All that these and the program use.
  };
  Selection select(const std::string& program) const;

private:
  void add(std::string_view file);
  void gather(const std::string& name, std::set<std::string>& seen, std::vector<std::string>& order) const;

  std::map<std::string, std::string> helpers;
};

}  // namespace typein::port
