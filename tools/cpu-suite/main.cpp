#include "tools/cpu-suite/suites.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string_view>

namespace typein::suite {
namespace {

constexpr const char* kUsage = R"(usage: cpu-suite 6502 FILE   run Klaus Dormann's 6502_functional_test.bin
       cpu-suite z80 FILE    run Frank Cringle's zexdoc.com or zexall.com
       cpu-suite bench       time each core against its machine's clock
)";

Outcome runFile(Outcome (*suite)(const Bytes&), const char* path) {
  constexpr std::size_t kLargestFile = 0x10000;
  Bytes bytes(kLargestFile + 1);
  std::FILE* file = std::fopen(path, "rb");
  if (file != nullptr) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  const int error = file == nullptr || std::ferror(file) != 0 ? errno : 0;
  if (file != nullptr) std::fclose(file);
  if (error == 0 && bytes.size() <= kLargestFile) return suite(bytes);
  std::fprintf(stderr, "cpu-suite: cannot load %s: %s\n", path, error != 0 ? std::strerror(error) : "it is over 64K");
  return Outcome::BadInput;
}

void timeCore(const char* name, std::uint64_t (*exercise)(std::uint64_t), double clockRate) {
  constexpr std::uint64_t kCycles = 500'000'000;
  const std::clock_t start = std::clock();
  const auto cycles = static_cast<double>(exercise(kCycles));
  const double rate = cycles * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
  std::printf("%s: %.0f MHz, %.0f times %.3f MHz\n", name, rate / 1e6, rate / clockRate, clockRate / 1e6);
}

Outcome bench() {
  constexpr double kAppleClockRate = 1'023'000;  // The C64's is the same or lower.
  timeCore("6502", exercise6502, kAppleClockRate);
  constexpr double kZx80ClockRate = 3'250'000;
  timeCore("Z80", exerciseZ80, kZx80ClockRate);
  return Outcome::Passed;
}

Outcome run(int argc, char** argv) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (argc == 3 && command == "6502") return runFile(runFunctionalTest, argv[2]);
  if (argc == 3 && command == "z80") return runFile(runExerciser, argv[2]);
  if (argc == 2 && command == "bench") return bench();
  const bool asked = command == "--help";
  std::fputs(kUsage, asked ? stdout : stderr);
  return asked ? Outcome::Passed : Outcome::BadInput;
}

}  // namespace
}  // namespace typein::suite

int main(int argc, char** argv) {
  return static_cast<int>(typein::suite::run(argc, argv));
}
