#include "ir/passes/microsoft/strings.h"

#include "ir/passes/microsoft/variables.h"
#include "runtime/abi/rom_layout.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <utility>

namespace typein::passes::microsoft {

using ir::Op;

static constexpr int kLongest = 255;
static constexpr int kMostTemporaries = 3;
static constexpr int kEmptyDescriptor = TP_DIGITS + 128;  // Zeros, past the end of the machine's memory.

Value Strings::heap() {
  if (bottom == kNone)
    bottom = bottomAtFirst = code.call(TYPEIN_CALLEE(tp_word_at), {code.integer(rom.strings)}, kAddress);
  return bottom;
}

Value Strings::floor() {
  return code.call(TYPEIN_CALLEE(tp_word_at), {code.integer(rom.arraysEnd)}, kAddress);
}

void Strings::makeRoomFor(const ir::Block& statement) {
  const auto allocations = std::ranges::count_if(statement.instructions, [](const ir::Instruction& instruction) {
    const bool makesText = instruction.type == ir::Type::String && instruction.op != Op::Literal &&
                           instruction.op != Op::GetString && instruction.op != Op::LoadString;
    return makesText || instruction.op == Op::StoreString;
  });
  if (allocations == 0) return;
  const Value wanted = code.integer(allocations * kLongest + TP_SPOILT);
  const Value isMade =
      code.call(TYPEIN_CALLEE(tp_make_room), {code.integer(rom.strings), code.integer(rom.arraysEnd), wanted}, kTruth);
  hasRoom = routine.isBold();
  if (hasRoom) code.guess(isMade);
}

Value Strings::allocate(Value length) {
  const Value room = code.subtract(heap(), length);
  if (!hasRoom) code.guess(code.compare(room, ir::kGreater | ir::kEqual, floor()), Doubt::Missing);
  code.assume(room, kAddress);
  if (const std::optional<double> known = code.constantOf(length))
    routine.facts.owed.cycles += static_cast<int>(*known) * timing::kStringByte;
  else
    routine.spend(code.multiply(length, code.integer(timing::kStringByte)));
  return bottom = room;
}

Text Strings::temporary(Text text) {
  if (++temporaries > kMostTemporaries) throw Unsupported();
  return text;
}

// The ROM takes a temporary's room back only if nothing was made after it.
void Strings::release(const Text& text) {
  if (text.descriptor == kNone) --temporaries;
  if (text.room == kNone) return;
  const Value before = code[text.room].op == native::Op::Subtract && code[text.room].operands[1] == text.length
                           ? code[text.room].operands[0]
                           : code.add(text.room, text.length);
  bottom = bottom == text.room ? before : code.select(code.compare(bottom, ir::kEqual, text.room), before, bottom);
}

// Below the newest text the heap is free, so its pieces can be copied roughly, from the last to the first.
void Strings::copyInto(Value room, const Text& text) {
  const bool isRough = hasRoom && room == bottom;
  Value place = code.add(room, text.length);
  for (auto piece = text.pieces.rbegin(); piece != text.pieces.rend(); ++piece) {
    place = piece + 1 == text.pieces.rend() ? room : code.subtract(place, piece->length);
    if (piece->address == place) continue;
    if (isRough && !code.constantOf(piece->length))
      copyRoughly(place, piece->address, piece->length);
    else
      code.call(TYPEIN_CALLEE(tp_copy_text), {place, piece->address, piece->length});
  }
}

// MID$(A$,I,1) is the commonest piece. If it is empty, the byte below its place is spoilt.
void Strings::copyRoughly(Value to, Value from, Value length) {
  if (code.rangeOf(length).most > 1) {
    code.call(TYPEIN_CALLEE(tp_copy_text_roughly), {to, from, length});
    return;
  }
  const Value last = code.add(to, code.subtract(length, code.integer(1)));
  code.store(kMemory, last, code.load(kMemory, from, kByte));
}

Value Strings::contiguous(const Text& text) {
  if (text.pieces.size() == 1) return text.pieces.front().address;
  copyInto(text.room, text);
  return text.room;
}

Text Strings::load(Value descriptor) {
  const Value length = code.load(kMemory, descriptor, kByte);
  const Value address = code.call(TYPEIN_CALLEE(tp_word_at), {code.add(descriptor, code.integer(1))}, kAddress);
  return {.pieces = {{address, length}}, .length = length, .descriptor = descriptor};
}

Text Strings::loadScalar(ir::VariableId variable, Value place) {
  if (routine.wishIfMade({Flag::Kind::Exists, routine.workshop.cells.of(variable)})) return load(place);
  return load(code.select(place, place, code.integer(kEmptyDescriptor)));
}

// Text in the program is shared, a temporary's is taken over, and another variable's is copied.
void Strings::store(Value descriptor, const Text& text) {
  Value address = text.pieces.front().address;
  if (text.descriptor != kNone) {
    const Value isInHeap = code.compare(address, ir::kGreater | ir::kEqual, heap());
    const Value copied = code.select(isInHeap, text.length, code.integer(0));
    const Value room = allocate(copied);
    copyInto(room, {{{address, copied}}, copied});
    address = code.select(isInHeap, room, address);
  } else if (text.room != kNone) {
    copyInto(text.room, text);
    address = text.room;
  }
  assignment = {descriptor, address, text.length};
}

void Strings::carryOutStores() {
  if (!assignment.empty()) code.call(TYPEIN_CALLEE(tp_set_string), std::exchange(assignment, {}));
  if (bottom != kNone && bottom != bottomAtFirst)
    code.call(TYPEIN_CALLEE(tp_set_word), {code.integer(rom.strings), bottom});
  bottom = kNone;
}

Text Strings::literal(Value offset, Value length) {
  const Value address = code.call(TYPEIN_CALLEE(tp_address_in_text), {offset}, kAddress);
  return temporary({.pieces = {{address, length}}, .length = length, .hazard = address});
}

Text Strings::character(Value byte) {
  const Value one = code.integer(1);
  const Value room = allocate(one);
  code.store(kMemory, room, byte);
  return temporary({{{room, one}}, one, room});
}

Text Strings::digits(Value number) {
  const Value length =
      code.within(code.call(TYPEIN_CALLEE(tp_format_number), {number}, kByte), {1, kLongest}, Doubt::Missing);
  const Value room = allocate(length);
  code.call(TYPEIN_CALLEE(tp_copy_text), {room, code.integer(TP_DIGITS), length});
  return temporary({{{room, length}}, length, room});
}

Value Strings::parse(const Text& text) {
  const Value number = code.call(TYPEIN_CALLEE(tp_parse_number), {contiguous(text), text.length});
  release(text);
  return number;
}

// What the ROM frees here is never the newest in the heap, unless the result is empty, and then so is it.
Text Strings::concatenate(const Text& left, const Text& right) {
  Text joined{left.pieces, code.within(code.add(left.length, right.length), kByte, Doubt::Missing)};
  joined.pieces.insert(joined.pieces.end(), right.pieces.begin(), right.pieces.end());
  joined.room = allocate(joined.length);
  joined.hazard = left.descriptor;
  temporaries -= (left.descriptor == kNone) + (right.descriptor == kNone);
  return temporary(std::move(joined));
}

Text Strings::substring(Op op, const Text& whole, Value first, Value second) {
  if (op == Op::Mid || routine.program.traits->emptySubstringFails)
    first = code.within(first, {1, kLongest}, Doubt::Missing);
  Value skipped = code.integer(0);
  if (op == Op::Mid) skipped = code.smaller(code.subtract(first, code.integer(1)), whole.length);
  const Value rest = code.subtract(whole.length, skipped);
  code.assume(rest, kByte);
  const Value length = code.smaller(op == Op::Mid ? second : first, rest);
  if (op == Op::Right) skipped = code.subtract(whole.length, length);
  const Value address = code.add(contiguous(whole), skipped);
  const Value room = allocate(length);
  release(whole);
  return temporary({{{address, length}}, length, room});
}

Value Strings::compare(const Text& left, int relation, const Text& right) {
  if (left.hazard != kNone && rom.isApple()) code.guess(code.inRange(left.hazard, {0, INT16_MAX}), Doubt::Missing);
  const bool needsOrder = relation != ir::kEqual && relation != (ir::kLess | ir::kGreater);
  const Value result =
      code.call(needsOrder ? TYPEIN_CALLEE(tp_order_texts) : TYPEIN_CALLEE(tp_texts_are_equal),
                {contiguous(left), left.length, contiguous(right), right.length}, needsOrder ? Interval() : kTruth);
  release(right);
  release(left);
  return code.compare(result, relation, code.integer(needsOrder ? 0 : 1));
}

Value Strings::length(const Text& text) {
  release(text);
  return text.length;
}

Value Strings::firstCode(const Text& text) {
  code.guess(text.length, Doubt::Missing);
  const Value byte = code.load(kMemory, contiguous(text), kByte);
  release(text);
  return byte;
}

}  // namespace typein::passes::microsoft
