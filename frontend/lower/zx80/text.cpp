#include "frontend/lower/zx80/text.h"

#include "runtime/charset/zx80.h"
#include "runtime/charset/zx80_codes.h"

#include <algorithm>

namespace typein::frontend::zx80 {

using namespace typein::zx80;

static constexpr std::uint32_t kImageAddress = 16384;
static constexpr std::uint32_t kVars = 8;  // The offset of the pointer to the end of the lines.
static constexpr std::uint32_t kFirstLine = 40;

Text::Text(const ir::Source& source) : image(source.image) {
  if (image.size() < kFirstLine) return;
  const std::size_t end = std::min<std::size_t>((image[kVars] | image[kVars + 1] << 8) - kImageAddress, image.size());
  const auto rowOf = [&](std::uint32_t offset) {
    return offset < source.positions.size() ? source.positions[offset].row : 0;
  };
  for (std::uint32_t begin = kFirstLine; begin < end;) {
    // The ROM stops at such a byte. A POKE may yet mend it, so the lines beyond are kept.
    const bool isLine = image[begin] < kEndOfLines;
    const std::uint32_t newline = newlineFrom(isLine ? begin + kNumberSize : begin);
    if (newline >= end) break;
    const bool startsRow = begin == kFirstLine || rowOf(begin) != rowOf(begin - 2);
    if (isLine) found.push_back({image[begin] << 8 | image[begin + 1], begin, newline, source.isText && startsRow});
    begin = newline + 1;
  }
}

std::uint32_t Text::newlineFrom(std::uint32_t offset) const {
  while (offset < image.size() && image[offset] != kNewline)
    ++offset;
  return offset;
}

Text::LineIndex Text::lineAfter(std::uint32_t newline) const {
  const auto line = std::ranges::lower_bound(found, newline + 1, {}, &TextLine::begin);
  if (line == found.end() || line->begin != newline + 1) return std::nullopt;
  return line - found.begin();
}

Text::LineIndex Text::lineFrom(std::int32_t number) const {
  std::uint32_t expected = kFirstLine;
  for (std::size_t index = 0; index < found.size() && found[index].begin == expected; ++index) {
    if (found[index].number >= number) return index;
    expected = found[index].newline + 1;
  }
  return std::nullopt;
}

// The first character is passed over unseen, so with no text the next line is skipped too.
Text::LineIndex Text::lineAfterSkip(std::uint32_t offset) const {
  while (image[offset] == kSpace)
    ++offset;
  return lineAfter(newlineFrom(offset + 1));
}

std::uint32_t Text::keywordIn(ir::Range range) const {
  while (range.begin < range.end && image[range.begin] < kFirstStatement)
    ++range.begin;
  return range.begin;
}

std::string Text::spell(ir::Range range) const {
  std::string text;
  for (std::uint32_t offset = range.begin; offset < range.end; ++offset)
    if (image[offset] < kNotACell) text += static_cast<char>(charset::zx80Glyph(image[offset]).character);
  return text;
}

}  // namespace typein::frontend::zx80
