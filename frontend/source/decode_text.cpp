#include "frontend/source/decode_text.h"

#include "runtime/charset/unicode.h"

#include <algorithm>

namespace typein::frontend {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr char32_t kEndOfFile = 0x1a;  // CTRL-Z, with which CP/M and MS-DOS end and pad a text.
constexpr std::uint8_t kAppleReturn = 0x8d;

// 128 to 159, the only codes in which Windows-1252 differs from Unicode.
constexpr std::u32string_view kWindows1252 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
static_assert(kWindows1252.size() == 32);

enum class ByteOrder : std::uint8_t { LowFirst, HighFirst };

std::optional<ByteOrder> utf16Order(ByteView bytes) {
  if (bytes.size() < 4) return std::nullopt;
  if (wordAt(bytes, 0) == kByteOrderMark) return ByteOrder::LowFirst;
  if (wordAt(bytes, 0) == 0xfffe) return ByteOrder::HighFirst;
  std::size_t zeros[2] = {};
  for (std::size_t at = 0; at < bytes.size(); ++at)
    zeros[at % 2] += bytes[at] == 0;
  if (zeros[1] * 3 > bytes.size() && zeros[0] * 16 < bytes.size()) return ByteOrder::LowFirst;
  if (zeros[0] * 3 > bytes.size() && zeros[1] * 16 < bytes.size()) return ByteOrder::HighFirst;
  return std::nullopt;
}

std::u32string fromUtf16(ByteView bytes, ByteOrder order) {
  std::u32string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const char32_t unit = order == ByteOrder::LowFirst ? wordAt(bytes, at) : bytes[at] << 8 | bytes[at + 1];
    const bool completesPair = unit >> 10 == 0xdc00 >> 10 && !text.empty() && text.back() >> 10 == 0xd800 >> 10;
    if (completesPair)
      text.back() = 0x10000 + ((text.back() & 0x3ff) << 10 | (unit & 0x3ff));
    else
      text += unit;
  }
  return text;
}

// DOS 3.3 writes text with bit 7 set.
bool isAppleText(ByteView bytes) {
  const auto isHigh = [](std::uint8_t byte) { return byte >= 0xa0 || byte == kAppleReturn; };
  const auto isHighDigit = [](std::uint8_t byte) { return byte >= 0xb0 && byte <= 0xb9; };
  const auto isLow = [](std::uint8_t byte) { return byte >= ' ' && byte < 0x80; };
  return std::ranges::count_if(bytes, isHigh) > 20 * std::ranges::count_if(bytes, isLow) &&
         std::ranges::any_of(bytes, isHighDigit);
}

// Cursor and colour codes that no word processor writes, or CLR with no closing quotation mark to match.
bool isRawPetscii(ByteView bytes) {
  const auto has = [bytes](std::uint8_t byte) { return std::ranges::find(bytes, byte) != bytes.end(); };
  return std::ranges::any_of(Bytes{5, 17, 18, 19, 28, 29, 30, 31, 144, 157}, has) || (has(147) && !has(148));
}

// Bytes that are not UTF-8 are taken one by one, since files that have been through two editors mix encodings.
std::u32string fromBytes(ByteView bytes) {
  const bool petscii = isRawPetscii(bytes);
  std::u32string text;
  std::string_view rest(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  while (!rest.empty()) {
    const std::size_t before = rest.size();
    const auto byte = static_cast<std::uint8_t>(rest.front());
    const char32_t character = charset::takeUtf8(rest);
    if (byte < 0x80 || before - rest.size() > 1) {
      text += character;
    } else if (petscii) {
      const std::string escape = hexEscape(byte);
      text.append(escape.begin(), escape.end());
    } else {
      text += byte < 0xa0 ? kWindows1252[byte - 0x80] : byte;
    }
  }
  return text;
}

std::u32string decode(ByteView bytes) {
  if (const std::optional<ByteOrder> order = utf16Order(bytes)) return fromUtf16(bytes, *order);
  if (!isAppleText(bytes)) return fromBytes(bytes);
  std::u32string text;
  for (const std::uint8_t byte : bytes)
    text += byte & 0x7f;
  return text;
}

// A listing that was captured from a terminal. Rows begin with the codes then, which a program's own would not.
std::u32string withoutColourCodes(std::u32string_view text) {
  constexpr std::u32string_view kIntroducer = U"\x1b[";
  if (!text.starts_with(kIntroducer) && text.find(U"\n\x1b[") == std::u32string_view::npos) return std::u32string(text);
  std::u32string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text.substr(at).starts_with(kIntroducer)
                                ? text.find_first_not_of(U"0123456789;", at + kIntroducer.size())
                                : text.size();
    if (end < text.size() && text[end] == U'm')
      at = end;
    else
      plain += text[at];
  }
  return plain;
}

bool isInvisible(char32_t character) {
  return character == kByteOrderMark || character == 0xad || character == 0x2060 ||
         (character >= 0x200b && character <= 0x200f);
}

std::vector<std::string> rowsOf(std::u32string_view text) {
  std::vector<std::string> rows;
  std::string row;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char32_t character = text[at];
    if (character == U'\r' && (text.substr(at + 1).starts_with(U"\n") || text.substr(at + 1).starts_with(U"\r\n")))
      continue;
    if (character == U'\n' || character == U'\r' || character == 0x85 || character == 0x2028 || character == 0x2029) {
      rows.push_back(printable(row));
      row.clear();
    } else if (!isInvisible(character) && !(character == U'\f' && row.empty())) {
      charset::appendUtf8(row, character);
    }
  }
  if (!row.empty()) rows.push_back(printable(row));
  return rows;
}

}  // namespace

std::optional<std::vector<std::string>> decodeText(ByteView bytes) {
  std::u32string text = decode(bytes);
  for (const std::u32string_view end : {U"\n\x1a", U"\r\x1a"})
    text.resize(std::min(text.size(), text.find(end)));
  while (!text.empty() && (text.back() == 0 || text.back() == kEndOfFile))
    text.pop_back();
  if (text.find(U'\0') != std::u32string::npos) return std::nullopt;
  return rowsOf(withoutColourCodes(text));
}

}  // namespace typein::frontend
