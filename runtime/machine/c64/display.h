// The text screen as a host sees it: the memory that the VIC points at, whatever the editor believes.
#pragma once

#include "runtime/basic/microsoft/memory.h"
#include "runtime/charset/petscii.h"
#include "runtime/host/console.h"

#include <string>
#include <vector>

namespace typein::c64 {

charset::PetsciiSet characterSet();
std::string traceRow(microsoft::Address address);
std::vector<std::string> traceScreen();
void drawTextScreen(host::TextScreen& screen);

}  // namespace typein::c64
