// Runs the CPU cores against outside test suites, and times them. Each function prints its findings.
#pragma once

#include <cstdint>
#include <vector>

namespace typein::suite {

using Bytes = std::vector<std::uint8_t>;

enum class Outcome : std::uint8_t { Passed = 0, Failed = 1, BadInput = 2 };

// Klaus Dormann's 6502_functional_test.bin, as its author assembled it.
Outcome runFunctionalTest(const Bytes& image);

// ZEXDOC or ZEXALL, which are CP/M programs.
Outcome runExerciser(const Bytes& program);

// Each runs a mixed workload for about this many cycles, and gives how many it really took.
std::uint64_t exercise6502(std::uint64_t cycles);
std::uint64_t exerciseZ80(std::uint64_t cycles);

}  // namespace typein::suite
