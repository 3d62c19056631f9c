#include "runtime/machine/apple2/callers.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"

#include <utility>

namespace typein::apple2::callers {

using microsoft::processor;

void pushCalls() {
  constexpr Address kInInlin = 0xD532;
  constexpr Address kInPrint = 0xDAD1;
  constexpr Address kInOutdo = 0xDB66;
  const Address caller = std::exchange(unpushed, kNone);
  if (caller == kNone) return;
  if (caller != kPromptReader) processor.pushWord(microsoft::layout.statementReturn);
  if (caller == kStringPrinter) processor.pushWord(kInPrint);
  processor.pushWord(caller);
  processor.pushWord(caller == kPromptReader ? kInInlin : kInOutdo);
}

}  // namespace typein::apple2::callers
