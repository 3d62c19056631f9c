// An Apple II Plus or an enhanced IIe, with Applesoft in ROM, and DOS 3.3 or ProDOS on two drives.
#pragma once

#include "runtime/basic/microsoft/machine.h"
#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2 {

class Apple2 final : public microsoft::Machine {
public:
  Apple2() : Machine(microsoft::kAppleLayout) {}

  // For BASIC: apple2.cpp.
  void powerOn(std::optional<std::uint32_t> seed) override;
  void checkBreak() override;
  bool mayBreak() override;
  std::uint64_t advance() override;
  void shutDown() override;
  void handleError(int code) override;

  std::uint8_t readDevice(Address address) override;
  void writeDevice(Address address, std::uint8_t value) override;
  std::span<const microsoft::Service> services() const override;
  void sys(Address address) override;
  void breakInstruction(Address address) override;

  void print(std::uint8_t character) override;
  void printNewline() override;
  void printComma() override;
  void printTab(int column) override;
  void printSpaces(int count) override;
  int cursorColumn() override;
  void readLine() override;
  std::uint8_t readKey() override;

  // The interpreter and the prompt: interpreter.cpp.
  bool interpretStatement(charset::Token keyword) override;
  microsoft::interpreter::Value interpretOperand(charset::Token token, int depth) override;
  std::uint8_t keywordByte(int index) override;
  bool hasCommandsWaiting() override;
  void printReady() override;
  void readCommandLine() override;
  bool runsAnyCommand() const override;
  bool foldsTypedCase() const override;
  void printLineNumber(int number) override;
  void foldListing() override;
  bool isTracing() const override;
  void keywordBegins(charset::Token keyword) override;

  // For the host: console.cpp.
  const host::MachineInfo& info() const override;
  std::vector<std::string> traceRows() const override;
  void drawText(host::TextScreen& screen) const override;
  std::optional<std::uint8_t> keyCode(const host::Keystroke& keystroke) const override;
  std::optional<std::uint8_t> scriptCode(char32_t character) const override;
  std::vector<std::string> diskNames() const override;
  int currentDisk() const override;
  void insertDisk(int disk) override;
  host::DiskUpdater diskUpdater() const override;

  // Picture and sound: audiovisual.cpp.
  bool showsGraphics() const override;
  void drawPicture(host::Picture& picture) const override;
  void renderSound(std::uint64_t cycles, std::vector<std::int16_t>& samples) override;
};

// Applesoft's look for CTRL-C, which it takes before each statement.
void checkForBreak();

}  // namespace typein::apple2
