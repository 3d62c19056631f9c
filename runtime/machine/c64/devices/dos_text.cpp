#include "runtime/machine/c64/devices/dos_text.h"

#include "runtime/machine/c64/kernal/control_codes.h"

#include <algorithm>

namespace typein::c64 {
namespace {

using disk::D64;
constexpr std::size_t kNotFound = std::string_view::npos;

std::optional<D64::FileType> typeOf(char letter) {
  if (letter == 'S') return D64::FileType::Sequential;
  if (letter == 'P') return D64::FileType::Program;
  if (letter == 'U') return D64::FileType::User;
  if (letter == 'L') return D64::FileType::Relative;
  return std::nullopt;
}

std::string padded(std::string text, std::size_t length) {
  text.resize(std::max(length, text.size()), ' ');
  return text;
}

void appendLine(std::vector<std::uint8_t>& program, int number, std::string_view text) {
  // The drive sends any link that is not 0, and BASIC mends it.
  program.insert(program.end(), {1, 1, static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)});
  program.insert(program.end(), text.begin(), text.end());
  program.push_back(0);
}

std::string describeFile(const D64::Entry& entry) {
  constexpr std::size_t kCountWidth = 4;
  constexpr std::size_t kLineLength = 27;
  std::string text(kCountWidth - std::min(std::to_string(entry.blocks).size(), kCountWidth - 1), ' ');
  text += padded('"' + entry.name + '"', D64::kNameLength + 2);
  text += entry.closed ? ' ' : '*';
  text += D64::typeName(entry.type);
  text += entry.locked ? '<' : ' ';
  return padded(text, kLineLength);
}

bool isListed(const D64::Entry& entry, std::string_view request) {
  if (request.find_first_not_of("$0") == kNotFound) return true;
  const std::string_view filter = afterColon(request.substr(1));
  const std::size_t equals = filter.find('=');
  if (equals != kNotFound && !filter.substr(equals + 1).starts_with(D64::typeName(entry.type)[0])) return false;
  return std::ranges::any_of(splitNames(filter.substr(0, equals)),
                             [&](std::string_view pattern) { return D64::matches(pattern, entry.name); });
}

}  // namespace

FileRequest parseFileRequest(std::string_view text) {
  FileRequest request;
  request.replaces = text.starts_with('@');
  if (text.find(':') < text.find(','))
    text = afterColon(text);
  else if (request.replaces)
    text.remove_prefix(1);
  request.name = withoutReturn(text.substr(0, text.find(','))).substr(0, D64::kNameLength);

  // Only the first letter of an option counts. The record length is a raw byte, which may look like anything.
  for (std::size_t comma = text.find(','); comma != kNotFound && comma + 1 < text.size();
       comma = text.find(',', comma + 1)) {
    const char letter = text[comma + 1];
    if (request.type == D64::FileType::Relative) {
      request.recordLength = static_cast<std::uint8_t>(letter);
      break;
    }
    if (letter == 'W') request.mode = FileRequest::Mode::Write;
    if (letter == 'A') request.mode = FileRequest::Mode::Append;
    if (const auto type = typeOf(letter)) request.type = type;
  }
  return request;
}

std::string_view withoutReturn(std::string_view text) {
  if (text.ends_with("\r\n")) return text.substr(0, text.size() - 2);
  return text.ends_with('\r') ? text.substr(0, text.size() - 1) : text;
}

std::string_view afterColon(std::string_view text) {
  return text.substr(text.find(':') + 1);
}

std::vector<std::string_view> splitNames(std::string_view list) {
  std::vector<std::string_view> names;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    names.push_back(afterColon(list.substr(start, end - start)));
    start = end + 1;
  }
  return names;
}

bool hasWildcard(std::string_view name) {
  return name.find_first_of("*?") != kNotFound;
}

std::vector<std::uint8_t> directoryProgram(const D64& disk, std::string_view request) {
  constexpr std::size_t kLastLineLength = 25;
  std::vector<std::uint8_t> program = {0x01, 0x04};
  const std::string title = '"' + padded(disk.name(), D64::kNameLength) + "\" " + disk.id();
  appendLine(program, 0, static_cast<char>(code::kReverseOn) + title);
  for (const D64::Entry& entry : disk.directory().entries)
    if (isListed(entry, request)) appendLine(program, entry.blocks, describeFile(entry));
  appendLine(program, disk.blocksFree(), padded("BLOCKS FREE.", kLastLineLength));
  program.insert(program.end(), {0, 0});
  return program;
}

}  // namespace typein::c64
