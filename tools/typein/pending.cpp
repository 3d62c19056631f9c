// Stands in for the parts that are not written yet.
#include "frontend/lower/lower.h"
#include "tools/typein/commands.h"
#include "tools/typein/files.h"

namespace typein::tool {
[[gnu::weak]] int lintCommand(const LintOptions&) {
  failUsage("lint is not written yet");
}
[[gnu::weak]] int cfgCommand(const CfgOptions&) {
  failUsage("cfg is not written yet");
}
[[gnu::weak]] int listCommand(const ListOptions&) {
  failUsage("list is not written yet");
}
}  // namespace typein::tool
