#include "runtime/basic/microsoft/interpreter/typing.h"

#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/interpreter/reader.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"

#include <algorithm>
#include <cstring>
#include <optional>

namespace typein::microsoft::interpreter {
namespace {

constexpr int kBufferSize = 0x100;

class Tokeniser {
public:
  int run() {
    while (written < kBufferSize && read < kBufferSize && take()) {
    }
    buffer[written + 1] = 0;  // In place of a link, so that a typed command ends as a program does.
    return kLineHeaderSize + written;
  }

private:
  // Gives false at the end of the line.
  bool take() {
    const std::uint8_t character = inData ? buffer[read] : folded(read);
    const bool isDropped =
        layout.isApple() ? character == ' ' && !inData : character >= kFirstToken && tokens[character] != Token::Pi;
    if (isDropped) {
      ++read;
      return true;
    }
    if (character == '"') return copyUpTo('"');
    const bool isPlain =
        inData || character == ' ' || character >= kFirstToken || (character >= '0' && character <= ';');
    if (isPlain) return put(character);
    return put(character == '?' ? byteOf(Token::Print) : keyword().value_or(character));
  }

  bool put(std::uint8_t byte) {
    buffer[written++] = byte;
    ++read;
    inData = tokens[byte] == Token::Data || (inData && byte != ':');
    if (tokens[byte] != Token::Rem) return byte != 0;
    for (bool goesOn = true; goesOn && read < kBufferSize;) {
      goesOn = buffer[read] != 0;
      buffer[written++] = buffer[read++];
    }
    return false;
  }

  bool copyUpTo(std::uint8_t closing) {
    do
      buffer[written++] = buffer[read++];
    while (read < kBufferSize && buffer[read] != 0 && buffer[read] != closing);
    return put(buffer[read]);
  }

  std::uint8_t folded(int index) const {
    const std::uint8_t character = buffer[index];
    return character >= 'a' && character <= 'z' && machine->foldsTypedCase() ? character - ('a' - 'A') : character;
  }

  // Leaves `read` on its last character.
  std::optional<std::uint8_t> keyword() {
    std::uint8_t token = kFirstToken;
    for (int entry = 0; machine->keywordByte(entry) != 0; ++token) {
      const std::optional<int> last = matchAt(entry);
      // Applesoft's AT gives way to ATN, and to a name that ends in A before TO.
      const bool givesWay =
          last && tokens[token] == Token::At && (folded(*last + 1) == 'N' || folded(*last + 1) == 'O');
      if (last && !givesWay) {
        read = *last;
        return token;
      }
      while (machine->keywordByte(entry) != 0 && (machine->keywordByte(entry) & kLastLetter) == 0)
        ++entry;
      if (machine->keywordByte(entry) != 0) ++entry;
    }
    return std::nullopt;
  }

  // The top bit may differ on either side, which is how a shifted letter abbreviates a keyword on the C64.
  std::optional<int> matchAt(int entry) const {
    for (int index = read; index < kBufferSize; ++index) {
      if (layout.isApple() && buffer[index] == ' ') continue;
      const std::uint8_t difference = folded(index) ^ machine->keywordByte(entry++);
      if (difference == kLastLetter) return index;
      if (difference != 0) break;
    }
    return std::nullopt;
  }

  std::uint8_t* buffer = tp_memory + kInputBuffer;
  int read = textPointer() & 0xff;
  int written = 0;
  bool inData = false;
};

}  // namespace

int tokenise() {
  const int size = Tokeniser().run();
  moveText(kInputBuffer - 1);
  return size;
}

void removeText(Address begin, Address end) {
  exposeVariables();
  const int programEnd = wordAt(layout.variables);
  std::memmove(tp_memory + begin, tp_memory + end, std::max(programEnd - end, 0));
  setWord(layout.variables, programEnd - (end - begin));
}

void storeLine(int number, int size) {
  const FoundLine line = findLine(number);
  if (line.exact) removeText(line.address, wordAt(line.address));
  clearVariables();
  const int programEnd = wordAt(layout.variables);
  if (tp_memory[kInputBuffer] == 0) return;
  linkProgram();
  if (!makeRoom(programEnd + size)) return;
  std::memmove(tp_memory + line.address + size, tp_memory + line.address, std::max(programEnd - line.address, 0));
  setWord(line.address, line.address + size);
  setWord(line.address + kLinkSize, number);
  std::memmove(tp_memory + line.address + kLineHeaderSize, tp_memory + kInputBuffer, size - kLineHeaderSize);
  setWord(layout.variables, programEnd + size);
}

void finishEdit() {
  if (basic::run.interrupted()) return;
  setProgramEnd(wordAt(layout.variables));
  clearAll();
  linkProgram();
  if (layout.isApple()) return halt(basic::Halt::End);
  basic::run.commandSucceeded();
  awaitCommand();
}

}  // namespace typein::microsoft::interpreter
