// The KERNAL's files and keys, for machine code.
#include "runtime/machine/c64/kernal/files.h"

#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/kernal/vectors.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"

namespace typein::c64::services {
namespace {

void give(kernal::Result result) {
  loadRegister(processor.a, result.value);
  setCarry(result.failed);
}

// Taking a key leaves it in Y too, and the number that were waiting in X.
void giveKey(std::uint8_t key) {
  succeedWith(key);
  if (key == 0) return;
  processor.x = ram::keyCount + 1;
  processor.y = key;
  processor.setFlag(cpu::Mos6502::kInterruptDisable, false);
}

}  // namespace

void setMessages() {
  ram::messages = processor.a;
  loadRegister(processor.a, ram::status);
}

void setTimeout() {
  ram::serialTimeout = processor.a;
}

void readStatus() {
  loadRegister(processor.a, kernal::readStatus());
  setCarry(ram::device >= kernal::kRs232);
}

void setFile() {
  ram::file = processor.a;
  ram::device = processor.x;
  ram::secondary = processor.y;
}

void setName() {
  ram::nameLength = processor.a;
  setWord(kNamePointer, addressInXY());
}

void open() {
  give(kernal::open());
}

void close() {
  give(kernal::close(processor.a));
}

void selectInput() {
  give(kernal::selectInput(processor.x));
}

void selectOutput() {
  give(kernal::selectOutput(processor.x));
}

void restoreChannels() {
  kernal::restoreChannels();
  processor.x = kernal::kScreen;
  loadRegister(processor.a, kernal::kKeyboard);
  setCarry(true);
}

void forgetFiles() {
  kernal::forgetFiles();
  restoreChannels();
}

void get() {
  if (ram::inputDevice == kernal::kKeyboard) return getFromKeyboard();
  succeedWith(kernal::get());
}

void getFromKeyboard() {
  giveKey(getKey());
}

void takeFromBuffer() {
  giveKey(ram::keyCount != 0 ? takeKey() : 0);
}

void testStopKey() {
  processor.a = kernal::checkStopKey() ? 0 : ram::stopKeyRow;
  processor.setZeroAndNegative(ram::stopKeyRow - kStopKeyLine);
  setCarry(ram::stopKeyRow >= kStopKeyLine);
}

void ignoreStopKey() {
  processor.setFlag(cpu::Mos6502::kZero, false);
}

void beginLoad() {
  setWord(kLoadAddress, addressInXY());
  microsoft::continueAt(kLoadVector.target());
}

void load() {
  give(kernal::load(processor.a != 0));
  if (!carry()) giveAddressInXY(wordAt(kEndAddress));
}

void loadAsNoted() {
  processor.a = ram::verifying;
  load();
}

void beginSave() {
  setWord(kEndAddress, addressInXY());
  setWord(kSaveAddress, wordAt(processor.a));
  microsoft::continueAt(kSaveVector.target());
}

void save() {
  give(kernal::save());
}

// When it fails, it leaves its caller too.
void openOnBus() {
  if (kernal::openOnBus()) return setCarry(false);
  processor.popWord();
  give(kernal::fail(kernal::Error::DeviceNotPresent));
}

void findFileInX() {
  ram::status = 0;
  processor.a = processor.x;
  findFileInA();
}

void findFileInA() {
  const std::optional<int> index = kernal::findFile(processor.a);
  processor.x = index.value_or(-1);
  processor.setZeroAndNegative(index ? 0 : processor.x);
}

void recallFile() {
  kernal::recallFile(processor.x);
  loadRegister(processor.a, ram::secondary);
}

void forgetStackedFile() {
  kernal::forgetFile(processor.pop());
  setCarry(false);
}

void addToStatus() {
  ram::status |= processor.a;
  loadRegister(processor.a, ram::status);
}

}  // namespace typein::c64::services
