// A machine that runs Microsoft BASIC. The language is shared; a machine adds its devices and its other ROM routines.
#pragma once

#include "runtime/abi/microsoft_roms.h"
#include "runtime/basic/microsoft/interpreter/expressions.h"
#include "runtime/basic/microsoft/interpreter/reader.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/memory.h"
#include "runtime/basic/microsoft/service.h"
#include "runtime/basic/run/machine.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace typein::microsoft {

class Machine : public basic::Machine {
public:
  // Makes this the running machine, and `rom` the layout.
  explicit Machine(const Layout& rom);

  void start(std::optional<std::uint32_t> seed) override;
  void interpret() override;
  void leaveCompiled(const abi::Statement& statement) override;
  void beginStatement(const abi::Statement& statement) override;
  void handleError(int code) override;  // Goes to the ONERR handler if there is one, or else to reportError.
  bool enterRoutines() override;        // These five: native/machine.cpp.
  void leaveRoutines(const abi::Statement& statement) override;
  void enterFromRoutine(const abi::Statement& statement) override;
  bool letsRoutineGoOn() override;
  void followReturn() override;
  std::vector<int> openGosubs() const override;
  std::vector<std::uint8_t> dumpMemory() override;

  // What both tiers do at a colon or the end of a line, and then as a statement begins, and each part of it.
  void passSeparator();
  void enterStatement();
  void enterPart();
  void noteKeyword(charset::Token keyword) {
    if (watchesKeywords) keywordBegins(keyword);
  }
  void textWasMovedFrom(Address text);  // By USR's code.

  // ISCNTC, before each statement.
  virtual void checkBreak() = 0;
  virtual bool mayBreak() = 0;     // Whether that has anything to do.
  virtual bool isTracing() const;  // Asked only while bit 7 of the TRACE flag is set.

  // The statements, operands and variables of this dialect alone, for the interpreter. The first starts after its
  // keyword, and gives false for one that is not its own. The second starts on its token.
  virtual bool interpretStatement(charset::Token keyword) = 0;
  virtual interpreter::Value interpretOperand(charset::Token token, int depth);
  virtual interpreter::Value systemVariable(int /*name*/) { return {}; }

  // BASIC in a copy of the ROM that a program has changed.
  virtual interpreter::Patches patches() const { return {}; }
  virtual Address replacedStatement(std::uint8_t /*token*/) const { return 0; }  // Its new routine, or 0.
  virtual Address replacedFunction(std::uint8_t /*token*/) const { return 0; }
  virtual bool runsAsWritten(Address /*address*/) { return false; }  // Asked as the processor comes to it: no service.
  virtual void printMessage(std::string_view usual);                 // One of BASIC's own, which may be reworded.

  // The prompt.
  virtual void greet() {}                 // As after power-on.
  virtual bool hasCommandsWaiting() = 0;  // The program has left some to be typed.
  virtual void printReady() = 0;
  virtual void readCommandLine() = 0;                    // With any prompt, to kInputBuffer.
  virtual void leavePrompt() {}                          // RUN
  virtual bool runsAnyCommand() const { return false; }  // Whatever is typed is taken for RUN.
  virtual bool foldsTypedCase() const { return false; }
  // The ROM's list of keywords, with bit 7 set on the last letter of each, and a zero after the last.
  virtual std::uint8_t keywordByte(int index) = 0;

  // LIST
  virtual void printLineNumber(int number);
  virtual void foldListing() {}  // Starts a new row, if the cursor has come to the margin.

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

  // An error that nothing has caught: prints the ROM's message and goes to the prompt.
  virtual void reportError(int code);
  virtual void printErrorText(int code);

protected:
  // If it watches, a machine is told the first token of each statement.
  bool watchesKeywords = false;
  virtual void keywordBegins(charset::Token /*keyword*/) {}

private:
  bool followsTextPointer = false;
  std::uint8_t stackBeforeStatement = 0;
};

extern Machine* machine;

// What a cold start sets, but for the bounds of memory: RND's seed, USR's jump, CHRGET and the temporary strings.
void initialiseWorkspace();

}  // namespace typein::microsoft
