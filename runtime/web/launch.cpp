// Chooses the host under WebAssembly. Outside a page, the same modules can give a trace.
#include "runtime/host/launch.h"

#include "runtime/host/portable/text.h"
#include "runtime/host/portable/trace_host.h"
#include "runtime/web/devices.h"

namespace typein::host {

Launch launch(int argc, char** argv, Console& console, const Identity& identity) {
  Options options;
  if (const std::string problem = parseOptions({argv, argv + argc}, options); !problem.empty()) {
    complain(options.program, problem);
    return {.status = kStatusWrongUsage};
  }
  if (options.program.empty()) options.program = identity.title;
  std::unique_ptr<CommonHost> host = options.traceFile.empty()
                                         ? makeDisplayHost(console, options, web::makeDevices(console))
                                         : std::make_unique<TraceHost>(console, options);
  if (!options.isRepeatable()) host->keepSavesIn(web::makeSaveStore(identity, console));
  return launchWith(std::move(host), options);
}

}  // namespace typein::host
