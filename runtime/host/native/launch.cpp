#include "runtime/host/launch.h"

#include "runtime/host/portable/stream_host.h"
#include "runtime/host/portable/text.h"
#include "runtime/host/portable/trace_host.h"

namespace typein::host {

Launch launch(int argc, char** argv, Console& console, const Identity& identity) {
  Options options;
  if (const std::string problem = parseOptions({argv, argv + argc}, options); !problem.empty()) {
    complain(options.program, problem + "; see --help");
    return {.status = kStatusWrongUsage};
  }
  if (options.help) {
    std::fputs(helpText(options.program, identity.title, console.info().name).c_str(), stdout);
    return {};
  }
  std::unique_ptr<CommonHost> host;
  if (options.traceFile.empty())
    host = std::make_unique<StreamHost>(console, options);
  else
    host = std::make_unique<TraceHost>(console, options);
  if (!host->open()) return {.status = kStatusWrongUsage};
  return {std::move(host), 0, options.seed, options.coverageFile, options.profile};
}

}  // namespace typein::host
