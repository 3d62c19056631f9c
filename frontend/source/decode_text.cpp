#include "frontend/source/decode_text.h"

#include "frontend/source/media/bytes.h"
#include "runtime/charset/unicode.h"

#include <algorithm>
#include <array>
#include <iconv.h>

namespace typein::frontend {
namespace {

constexpr std::string_view kByteOrderMark = "\ufeff";
constexpr std::string_view kIntroducer = "\x1b[";  // Of a terminal's colour code.
constexpr char kEndOfFile = 0x1a;                  // CTRL-Z, with which CP/M and MS-DOS end and pad a text.
constexpr std::uint8_t kAppleReturn = 0x8d;
constexpr const char* kUtf8 = "UTF-8";
constexpr const char* kWindows1252 = "CP1252";

// Nothing if the text is not in the first encoding, or has a character that the second lacks.
std::optional<std::string> convert(std::string text, const char* from, const char* to) {
  constexpr std::size_t kMostGrowth = 3;
  std::string result(text.size() * kMostGrowth, '\0');
  char* input = text.data();
  char* output = result.data();
  std::size_t inputLeft = text.size();
  std::size_t outputLeft = result.size();
  iconv_t converter = iconv_open(to, from);
  iconv(converter, &input, &inputLeft, &output, &outputLeft);
  iconv_close(converter);
  result.resize(result.size() - outputLeft);
  return inputLeft == 0 ? std::optional(std::move(result)) : std::nullopt;
}

// A listing begins with a byte-order mark or with ASCII, so its start shows the order.
const char* utf16Encoding(ByteView bytes) {
  const std::string_view text = asText(bytes);
  if (text.size() < 4) return nullptr;
  if (text.starts_with("\xff\xfe") || (text[1] == 0 && text[3] == 0)) return "UTF-16LE";
  if (text.starts_with("\xfe\xff") || (text[0] == 0 && text[2] == 0)) return "UTF-16BE";
  return nullptr;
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
std::string fromBytes(ByteView bytes) {
  const bool petscii = isRawPetscii(bytes);
  std::array<std::string, 256> meanings;
  std::string text;
  for (std::string_view rest = asText(bytes); !rest.empty();) {
    const std::string_view before = rest;
    const auto byte = static_cast<std::uint8_t>(rest.front());
    charset::takeUtf8(rest);
    const std::string_view taken = before.substr(0, before.size() - rest.size());
    const bool isUtf8 = byte < 0x80 || taken.size() > 1;
    if (!isUtf8 && meanings[byte].empty())
      meanings[byte] = petscii ? hexEscape(byte) : convert(std::string(taken), kWindows1252, kUtf8).value_or("\ufffd");
    text += isUtf8 ? taken : meanings[byte];
  }
  return text;
}

std::optional<std::string> decode(ByteView bytes) {
  if (const char* encoding = utf16Encoding(bytes))
    return convert(std::string(asText(bytes.first(bytes.size() / 2 * 2))), encoding, kUtf8);
  if (!isAppleText(bytes)) return fromBytes(bytes);
  std::string text;
  for (const std::uint8_t byte : bytes)
    text += static_cast<char>(byte & 0x7f);
  return text;
}

// In a listing that was captured from a terminal, rows begin with colour codes. A program's own are in its strings.
bool isFromTerminal(std::string_view text) {
  for (std::size_t at = text.find(kIntroducer); at != std::string_view::npos; at = text.find(kIntroducer, at + 1)) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    if (before == std::string_view::npos || text[before] == '\n' || text[before] == '\r') return true;
  }
  return false;
}

std::string withoutColourCodes(std::string_view text) {
  if (!isFromTerminal(text)) return std::string(text);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text.substr(at).starts_with(kIntroducer)
                                ? text.find_first_not_of("0123456789;", at + kIntroducer.size())
                                : text.size();
    if (end < text.size() && text[end] == 'm')
      at = end;
    else
      plain += text[at];
  }
  return plain;
}

std::vector<std::string> rowsOf(std::string_view text) {
  std::vector<std::string> rows;
  std::string row;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty()) {
    const char32_t character = charset::takeUtf8(text);
    if (character == U'\r' && (text.starts_with("\n") || text.starts_with("\r\n"))) continue;
    if (character == U'\n' || character == U'\r' || character == 0x85 || character == 0x2028 || character == 0x2029) {
      rows.push_back(printable(row));
      row.clear();
    } else if (character != U'\f' || !row.empty()) {
      charset::appendUtf8(row, character);
    }
  }
  if (!row.empty()) rows.push_back(printable(row));
  return rows;
}

std::string_view lineEndingOf(std::string_view text) {
  if (contains(text, "\r\n")) return "\r\n";
  return contains(text, "\r") && !contains(text, "\n") ? "\r" : "\n";
}

// The pictures stand for the codes that the file had, unless it had the pictures themselves.
std::string withControlCodes(std::string_view row, std::string_view original) {
  std::string text;
  while (!row.empty()) {
    const char32_t character = charset::takeUtf8(row);
    const std::optional<std::uint8_t> control = controlInPicture(character);
    const bool hadCode = control && *control != '\n' && *control != '\r' && *control != 0 &&
                         original.find(static_cast<char>(*control)) != std::string_view::npos;
    charset::appendUtf8(text, hadCode ? *control : character);
  }
  return text;
}

}  // namespace

std::optional<std::vector<std::string>> decodeText(ByteView bytes) {
  std::optional<std::string> text = decode(bytes);
  if (!text) return std::nullopt;
  for (const std::string_view end : {"\n\x1a", "\r\x1a"})
    text->resize(std::min(text->size(), text->find(end)));
  while (!text->empty() && (text->back() == 0 || text->back() == kEndOfFile))
    text->pop_back();
  if (text->find('\0') != std::string::npos) return std::nullopt;
  return rowsOf(withoutColourCodes(*text));
}

std::string encodeLike(ByteView original, const std::vector<std::string>& rows) {
  const std::string decoded = decode(original).value_or("");
  const std::string_view ending = lineEndingOf(decoded);
  std::string text(decoded.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  for (const std::string& row : rows)
    text.append(withControlCodes(row, decoded)).append(ending);
  if (!rows.empty() && !decoded.empty() && decoded.back() >= ' ') text.resize(text.size() - ending.size());

  if (const char* encoding = utf16Encoding(original)) return convert(text, kUtf8, encoding).value_or(text);
  if (isAppleText(original)) {
    for (char& c : text)
      c = static_cast<char>(c | 0x80);
  } else if (decoded != asText(original) && !isRawPetscii(original)) {
    return convert(text, kUtf8, kWindows1252).value_or(text);
  }
  return text;
}

}  // namespace typein::frontend
