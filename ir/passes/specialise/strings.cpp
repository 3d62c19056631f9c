#include "ir/passes/specialise/strings.h"

#include <algorithm>

namespace typein::passes {

using ir::Op;

static constexpr int kLongest = 255;

LocalId Strings::heap() {
  build.kernel.contract.usesStrings = true;
  return build.fixedLocal(TP_STRINGS_SLOT, "heap");
}

Value Strings::floor() {
  return build.get(build.fixedLocal(TP_ARRAYS_END_SLOT, "heap.floor"));
}

void Strings::makeRoomFor(const ir::Block& statement) {
  const auto allocations = std::ranges::count_if(statement.instructions, [](const ir::Instruction& instruction) {
    return instruction.op == Op::StoreString ||
           (instruction.op >= Op::Concatenate && instruction.op <= Op::Str && instruction.type == ir::Type::String);
  });
  if (allocations == 0 || build.subject.expectations.seesHeap()) return;
  const Value wanted = build.add(floor(), build.integer(static_cast<int>(allocations) * kLongest));
  build.set(heap(), build.call(TYPEIN_CALLEE(tp_make_room), {build.get(heap()), wanted}));
}

Value Strings::allocate(Value length) {
  const Value room = build.subtract(build.get(heap()), length);
  build.guard(build.compare(room, ir::kGreater | ir::kEqual, floor()));
  build.set(heap(), room);
  return room;
}

// The ROM takes a temporary's room back only if nothing was made after it.
void Strings::release(const Text& text) {
  if (text.room == ir::kNone) return;
  const Value bottom = build.get(heap());
  const Value freed = build.add(text.room, text.length);
  build.set(heap(),
            bottom == text.room ? freed : build.select(build.compare(bottom, ir::kEqual, text.room), freed, bottom));
}

void Strings::copyInto(Value room, const Text& text) {
  for (const Text::Piece& piece : text.pieces) {
    if (piece.address != room) build.call(TYPEIN_CALLEE(tp_copy_text), {room, piece.address, piece.length});
    room = build.add(room, piece.length);
  }
}

Value Strings::contiguous(const Text& text) {
  if (text.pieces.size() == 1) return text.pieces.front().address;
  copyInto(text.room, text);
  return text.room;
}

Text Strings::load(Value descriptor) {
  const Value length = build.call(TYPEIN_CALLEE(tp_byte_at), {descriptor});
  return {.pieces = {{build.call(TYPEIN_CALLEE(tp_text_at), {descriptor}), length}},
          .length = length,
          .descriptor = descriptor};
}

// Text in the program is shared, a temporary's is taken over, and another variable's is copied.
void Strings::store(Value descriptor, const Text& text) {
  Value address = text.pieces.front().address;
  if (text.descriptor != ir::kNone) {
    const Value isInHeap = build.compare(address, ir::kGreater | ir::kEqual, build.get(heap()));
    const Value copied = build.select(isInHeap, text.length, build.integer(0));
    const Value room = allocate(copied);
    build.call(TYPEIN_CALLEE(tp_copy_text), {room, address, copied});
    address = build.select(isInHeap, room, address);
  } else if (text.room != ir::kNone) {
    copyInto(text.room, text);
    address = text.room;
  }
  build.call(TYPEIN_CALLEE(tp_set_string), {descriptor, address, text.length});
}

Text Strings::literal(Value offset, Value length) {
  const Value address = build.add(build.get(build.fixedLocal(TP_PROGRAM_SLOT, "program")), offset);
  return {.pieces = {{address, length}}, .length = length, .hazard = address};
}

Text Strings::character(Value code) {
  const Value one = build.integer(1);
  const Value room = allocate(one);
  build.call(TYPEIN_CALLEE(tp_set_byte), {room, code});
  return {{{room, one}}, one, room};
}

Text Strings::digits(Value number) {
  const Value length = build.call(TYPEIN_CALLEE(tp_format_number), {number});
  build.guard(build.inRange(length, 1, kLongest));
  const Value room = allocate(length);
  build.call(TYPEIN_CALLEE(tp_copy_text), {room, build.integer(TP_DIGITS), length});
  return {{{room, length}}, length, room};
}

Value Strings::parse(const Text& text) {
  const Value number = build.call(TYPEIN_CALLEE(tp_parse_number), {contiguous(text), text.length});
  release(text);
  return number;
}

Text Strings::concatenate(const Text& left, const Text& right) {
  Text joined{left.pieces, build.add(left.length, right.length)};
  build.guard(build.inRange(joined.length, 0, kLongest));
  joined.pieces.insert(joined.pieces.end(), right.pieces.begin(), right.pieces.end());
  joined.room = allocate(joined.length);
  joined.hazard = left.descriptor;
  return joined;
}

Text Strings::substring(Op op, const Text& whole, Value first, Value second) {
  if (op == Op::Mid || build.subject.program.traits->emptySubstringFails)
    build.guard(build.inRange(first, 1, kLongest));
  Value skipped = build.integer(0);
  if (op == Op::Mid) skipped = build.smaller(build.subtract(first, build.integer(1)), whole.length);
  const Value length = build.smaller(op == Op::Mid ? second : first, build.subtract(whole.length, skipped));
  if (op == Op::Right) skipped = build.subtract(whole.length, length);
  const Value address = build.add(contiguous(whole), skipped);
  const Value room = allocate(length);
  release(whole);
  return {{{address, length}}, length, room};
}

Value Strings::compare(const Text& left, int relation, const Text& right) {
  if (left.hazard != ir::kNone) build.guardOnApple(build.inRange(left.hazard, 0, INT16_MAX));
  const Value order =
      build.call(TYPEIN_CALLEE(tp_order_texts), {contiguous(left), left.length, contiguous(right), right.length});
  release(right);
  release(left);
  return build.compare(order, relation, build.integer(0));
}

Value Strings::length(const Text& text) {
  release(text);
  return text.length;
}

Value Strings::firstCode(const Text& text) {
  build.guard(build.inRange(text.length, 1, kLongest));
  const Value code = build.call(TYPEIN_CALLEE(tp_byte_at), {contiguous(text)});
  release(text);
  return code;
}

}  // namespace typein::passes
