#include "runtime/basic/microsoft/compiled_text.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"

#include <algorithm>

namespace typein::microsoft {

CompiledText::CompiledText(std::span<const std::uint8_t> image) : image(image) {
  const auto startsLine = [](std::span<const std::uint8_t> rest) {
    return rest.size() > kLineHeaderSize && rest[1] != 0 &&
           std::find(rest.begin() + kLineHeaderSize, rest.end(), 0) != rest.end();
  };
  while (startsLine(image.subspan(parts.size())))
    addLine();
  // The ROM looks only at the high byte of the last link.
  if (parts.size() + 2 <= image.size()) parts.insert(parts.end(), {Part::Link, Part::Code});
}

void CompiledText::addLine() {
  parts.insert(parts.end(), {Part::Link, Part::Link, Part::Code, Part::Code});
  bool inQuotes = false;
  while (const std::uint8_t byte = image[parts.size()]) {
    if (byte == '"') inQuotes = !inQuotes;
    parts.push_back(inQuotes && byte != '"' ? Part::Literal : Part::Code);
    if (inQuotes) continue;
    const std::uint8_t* rest = image.data() + parts.size();
    if (byte == layout.remToken) parts.insert(parts.end(), distanceToLineEnd(rest), Part::Remark);
    if (byte == layout.dataToken) parts.insert(parts.end(), distanceToStatementEnd(rest), Part::Data);
  }
  parts.push_back(Part::Code);
}

bool CompiledText::allows(const std::uint8_t* other, int offset) const {
  switch (parts[offset]) {
  case Part::Code:
    return false;
  case Part::Link:
    return true;
  case Part::Literal:
    return other[offset] != 0 && other[offset] != '"';
  case Part::Remark:
    return other[offset] != 0;
  case Part::Data:
    while (parts[offset - 1] == Part::Data)
      --offset;
    return distanceToStatementEnd(other + offset) == distanceToStatementEnd(image.data() + offset);
  }
  return false;
}

std::optional<int> CompiledText::firstChange(const std::uint8_t* other, int begin, int end) const {
  for (int offset = std::max(begin, 0); offset < std::min(end, size()); ++offset)
    if (other[offset] != image[offset] && !allows(other, offset)) return offset;
  return std::nullopt;
}

}  // namespace typein::microsoft
