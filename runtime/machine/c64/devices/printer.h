// A printer whose paper is UTF-8 text.
#pragma once

#include "runtime/machine/c64/devices/serial_device.h"

#include <optional>
#include <string>

namespace typein::c64 {

class Printer final : public SerialDevice {
public:
  std::string paper;

  void open(int /*channel*/, std::string_view /*name*/) override {}
  void close(int /*channel*/) override {}
  void write(int channel, std::uint8_t value) override;

private:
  std::optional<bool> lowerCaseForLine;
};

}  // namespace typein::c64
