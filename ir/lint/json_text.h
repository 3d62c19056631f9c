// What the writers of JSON, SARIF and baselines share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace typein::lint {

using Json = nlohmann::ordered_json;

inline std::string dump(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace typein::lint
