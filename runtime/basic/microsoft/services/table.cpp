#include "runtime/basic/microsoft/service.h"
#include "runtime/basic/microsoft/services/services.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <cstdio>

namespace typein::microsoft {
namespace {

using namespace services;

struct SharedService {
  Address onCommodore;
  Address onApple;
  const char* name;
  const char* description;
  void (*perform)();
};

constexpr SharedService kShared[] = {
#define SERVICE(...) {__VA_ARGS__},
#include "runtime/basic/microsoft/services.def"
#undef SERVICE
};

}  // namespace

std::vector<Service> serviceTable(number::Rom rom, std::span<const Service> own) {
  std::vector<Service> table;
  const auto add = [&table](const Service& service) {
    const auto place = std::ranges::lower_bound(table, service.address, {}, &Service::address);
    if (place == table.end() || place->address != service.address) table.insert(place, service);
  };
  std::ranges::for_each(own, add);
  for (const SharedService& shared : kShared) {
    const Address address = rom == number::Rom::Apple ? shared.onApple : shared.onCommodore;
    if (address != 0) add({address, shared.name, shared.description, shared.perform});
  }
  return table;
}

std::string describeServices(std::span<const Service> table) {
  std::string text = "| address | decimal | name | what it does |\n| --- | --- | --- | --- |\n";
  for (const Service& service : table) {
    char address[sizeof "| $FFFF | 65535 | "];
    std::snprintf(address, sizeof address, "| $%04X | %u | ", service.address, service.address);
    text += std::string(address) + service.name + " | " + service.description + " |\n";
  }
  return text;
}

}  // namespace typein::microsoft
