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

#ifdef NO_ZX80
void typein::frontend::lowerZx80(ir::Program&) {
  tool::failUsage("the ZX80 is not written yet");
}
#endif
