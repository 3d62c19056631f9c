// Parsing the tokenised text of the two Microsoft dialects.
#pragma once

#include "frontend/parse/tree.h"
#include "runtime/number/number.h"

#include <cstdint>
#include <span>
#include <vector>

namespace typein::frontend {

// The rules at which the ROM can start to read.
enum class StartRule : std::uint8_t { Statement, LineNumber, Expression, Variable, PrintList };

// The lexemes from `offset` up to the colon or the end of the line, or through a REM or DATA token.
std::vector<Lexeme> lexMicrosoft(number::Rom rom, std::span<const std::uint8_t> image, std::uint32_t offset);

Parsed parseC64(StartRule rule, std::span<const Lexeme> lexemes);
Parsed parseApplesoft(StartRule rule, std::span<const Lexeme> lexemes);

}  // namespace typein::frontend
