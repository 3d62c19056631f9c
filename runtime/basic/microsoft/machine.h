// A machine that runs Microsoft BASIC. The language is shared; a machine adds its devices and its other ROM routines.
#pragma once

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/memory.h"
#include "runtime/basic/microsoft/service.h"
#include "runtime/basic/run/machine.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace typein::microsoft {

class Machine : public basic::Machine {
public:
  // Makes this the running machine, and `rom` the layout.
  explicit Machine(const Layout& rom);

  void start(std::optional<std::uint32_t> seed) override;
  void beginStatement(const abi::Statement& statement) override;
  void handleError(int code) override;  // Goes to the ONERR handler if there is one, or else to reportError.
  void tryKernel(int statement) override;
  std::vector<int> openGosubs() const override;
  std::vector<std::uint8_t> dumpMemory() override;

  // Called with BASIC's own zero page ready. The first program is loaded after it, at the address in TXTTAB.
  virtual void powerOn(std::optional<std::uint32_t> seed) = 0;

  // Accesses to the pages that are not plain RAM. To reach the RAM from these, use tp_memory.
  virtual std::uint8_t readDevice(Address address) = 0;
  virtual void writeDevice(Address address, std::uint8_t value) = 0;

  // The ROM routines outside BASIC's shared core. One of these replaces a shared one at the same address.
  virtual std::span<const Service> services() const = 0;
  // SYS and CALL: sets the processor up, with the statement's own return address already pushed. This one is a plain
  // continueAt. The C64's also loads the registers, and pushes the address of a service that stores them.
  virtual void sys(Address address);
  // A BRK in the program's own code, with the program counter on it. This one refuses.
  virtual void breakInstruction(Address address);

  // Output. `print` is BASIC's OUTDO, which on the Apple takes 7-bit codes.
  virtual void print(std::uint8_t character) = 0;
  virtual void printNewline() = 0;
  virtual void printAfterNumber() {}
  virtual void printComma() = 0;
  virtual void printTab(int column) = 0;
  virtual void printSpaces(int count) = 0;
  virtual int cursorColumn() = 0;  // POS

  // Input, from the keyboard or the current file. Both may leave an event pending.
  virtual void readLine() = 0;         // INLIN, with no prompt: a line at kInputBuffer, ending in 0.
  virtual std::uint8_t readKey() = 0;  // For GET.

  // What the C64's BASIC asks of its KERNAL.
  virtual std::uint8_t fileStatus() { return 0; }  // READST
  virtual void restoreChannels() {}                // CLRCHN, and BASIC's own current file becomes 0.
  virtual void forgetFiles() {}                    // CLALL, by CLR and RUN.
  virtual void setClock(std::uint32_t /*jiffies*/) {}
  virtual std::array<std::uint8_t, 4> timerBytes() { return {}; }  // The mantissa that RND(0) starts from.

  // An error that nothing has caught: prints the ROM's message and ends the run.
  virtual void reportError(int code);

private:
  std::uint8_t stackBeforeStatement = 0;
};

extern Machine* machine;

}  // namespace typein::microsoft
