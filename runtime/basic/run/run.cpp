#include "runtime/basic/run/run.h"

#include "runtime/basic/run/meter.h"
#include "runtime/basic/run/position.h"
#include "runtime/host/launch.h"
#include "runtime/released/manifest.h"
#include "typein/debug.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <utility>

namespace typein::basic {

Run run;

namespace {

constexpr int kUsageStatus = 2;

bool writeFile(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  const bool written = file && std::fputs(text.c_str(), file) >= 0;
  if (file && std::fclose(file) == 0 && written) return true;
  std::fprintf(stderr, "error: cannot write %s: %s\n", path.c_str(), std::strerror(errno));
  return false;
}

}  // namespace

int Run::main(const tp_application& compiled, Machine& emulated, int argc, char** argv) {
  code = &compiled;
  machine = &emulated;
  const std::span bytes(compiled.manifest, compiled.manifest_size);
  std::optional<abi::Manifest> current = abi::deserialise(bytes);
  contents = current ? std::move(*current) : released::deserialise(bytes);
  tp_lines_left = contents.settings.stopAfter;
  enterProgram(static_cast<int>(contents.start));

  host::Identity identity{contents.title, contents.disks};
  for (const abi::Program& program : contents.programs)
    identity.inputFiles.push_back(program.file);
  const host::Launch launch = host::launch(argc, argv, emulated, identity);
  if (!launch.host) return launch.status;
  world = launch.host.get();
  if (launch.firstDisk > 0 && contents.disks[launch.firstDisk - 1].start != abi::kNone)
    enterProgram(contents.disks[launch.firstDisk - 1].start);
  std::unique_ptr<Meter> tallies;
  if (launch.profile || !launch.coverageFile.empty()) tallies = std::make_unique<Meter>(contents);
  meter = tallies.get();

  wantsPrompt = startsAtPrompt() ? true : launch.running.prompt;
  someoneTypes = wantsPrompt == true;
  onlyInterprets = launch.running.interpret || !current;
  restoreStatements();

  machine->start(launch.seed);
  trampoline();
  machine->shutDown();
  const int status = world->finish(outcome, cycles);
  if (launch.running.statistics) std::fputs(statistics().c_str(), stderr);
  if (!meter) return status;

  meter->stop(cycles);
  if (launch.profile) std::fputs(meter->profile(machine->info().cyclesPerSecond).c_str(), stderr);
  return launch.coverageFile.empty() || writeFile(launch.coverageFile, meter->coverage()) ? status : kUsageStatus;
}

void Run::trampoline() {
  int next = 0;
  for (handleErrors(); !hasEnded(); handleErrors()) {
    const Event event = std::exchange(pending, Event::None);
    if (event == Event::Jump) next = pendingValue;
    programChanged = false;
    switchTier(event == Event::Interpret);
    if (interprets)
      machine->interpret();
    else if (!leaveIfDropped(next))
      next = code->functions[currentProgram->statements[next].function](next);
  }
}

void Run::switchTier(bool toInterpreter) {
  tierCycles[interprets] += cycles - std::exchange(tierBegan, cycles);
  interprets = toInterpreter;
}

std::string Run::statistics() {
  switchTier(interprets);
  return "compiled " + std::to_string(tierCycles[0]) + "\ninterpreted " + std::to_string(tierCycles[1]) + "\n";
}

void Run::handleErrors() {
  while (const std::optional<int> error = takeError())
    machine->handleError(*error);
}

int Run::settle() {
  handleErrors();
  return takeJump().value_or(abi::kNone);
}

bool Run::begin(int index) {
  if (interrupted()) return true;
  // An interrupt that is due still belongs to the statement before.
  if (timeIsDue()) keepTime();
  if (interrupted() || leaveIfDropped(index)) return true;

  const abi::Statement& next = currentProgram->statements[index];
  if (std::exchange(declined, abi::kNone) != index && next.isEntry && tryRoutines(index)) return true;
  programRan = true;
  currentStatement = index;
  currentLine = next.line;
  isInListing = true;
  machine->beginStatement(next);
  if (next.startsLine) countLine();
  if (interrupted()) return true;

  if (meter) meter->begin(programIndex(), index, cycles);
  cycles += next.cycles;
  return false;
}

bool Run::beginInterpreted(int statement, int line, bool startsLine) {
  if (timeIsDue() && !interrupted()) keepTime();
  isInListing = statement != abi::kNone;
  if (isInListing) currentStatement = statement;
  currentLine = line;
  programRan = programRan || line != abi::kNone;
  if (startsLine) countLine();
  if (interrupted()) return true;
  if (meter) meter->begin(programIndex(), statement, cycles);
  return false;
}

void Run::countLine() {
  if (!interrupted() && tp_lines_left-- == 0) end(host::Ending::Stopped);
}

// What follows THEN cannot be entered by itself, and goes with the statement before it.
bool Run::leaveIfDropped(int index) {
  if (isCompiled(index) || currentProgram->statements[index].continues) return false;
  machine->leaveCompiled(currentProgram->statements[index]);
  interpret();
  return true;
}

void Run::dropStatement(int statement) {
  if (!std::exchange(dropped[statement], true)) dropRoutinesOf(statement);
}

void Run::restoreStatements() {
  dropped.assign(currentProgram->statements.size(), onlyInterprets);
  restoreRoutines();
}

void Run::enterProgram(int index) {
  currentProgram = &contents.programs[index];
  currentStatement = 0;
  programChanged = true;
  resetRoutines();
  restoreStatements();
  statementAtOffset.clear();
  for (std::uint32_t i = 0; i < currentProgram->statements.size(); ++i) {
    const std::size_t covered = currentProgram->statements[i].begin + 1;
    statementAtOffset.resize(std::max(covered, statementAtOffset.size()), i);
  }
}

int Run::statementFrom(int offset) const {
  const bool isInside = offset < static_cast<int>(statementAtOffset.size());
  return static_cast<int>(isInside ? statementAtOffset[std::max(offset, 0)] : currentProgram->statements.size() - 1);
}

int Run::statementFromLine(int line) const {
  const auto& statements = currentProgram->statements;
  const auto found = std::partition_point(statements.begin(), statements.end() - 1,
                                          [line](const abi::Statement& statement) { return statement.line < line; });
  return static_cast<int>(found - statements.begin());
}

const abi::Definition* Run::findDefinition(int offset) const {
  const auto& all = currentProgram->definitions;
  const auto found = std::ranges::lower_bound(all, offset, {}, &abi::Definition::begin);
  return found != all.end() && found->begin == offset ? &*found : nullptr;
}

void Run::jump(int statement) {
  if (interrupted()) return;
  pending = Event::Jump;
  pendingValue = statement;
}

void Run::interpret() {
  if (!interrupted()) pending = Event::Interpret;
}

std::optional<int> Run::takeJump() {
  if (pending != Event::Jump || programChanged) return std::nullopt;
  pending = Event::None;
  return pendingValue;
}

bool Run::takeInterpret() {
  if (pending != Event::Interpret) return false;
  pending = Event::None;
  return true;
}

void Run::fail(int errorCode) {
  if (interrupted()) return;
  catchUp();
  pending = Event::Error;
  pendingValue = errorCode;
}

std::optional<int> Run::takeError() {
  if (pending != Event::Error) return std::nullopt;
  pending = Event::None;
  return pendingValue;
}

void Run::end(host::Ending ending, std::string_view message, std::string report) {
  if (hasEnded()) return;
  catchUp();
  pending = Event::End;
  // Leaving the prompt keeps the way in which the program ended. A replay says that its keys ran out.
  const bool leaves = ending == host::Ending::Quit || (ending == host::Ending::InputEnded && !world->isReplay());
  if (awaitsCommand && leaves) return;
  outcome = {ending, std::move(report), message.empty() ? "" : explain(ending, message)};
}

std::string Run::explain(host::Ending ending, std::string_view message) const {
  std::string text(message);
  if (isInListing && !hasWrittenNumber(program(), statement()))
    text = withoutLineNumber(text, statement()) + inLabel(program(), statement());
  else if (ending == host::Ending::NotEmulated && line() != abi::kNone)
    text = "line " + std::to_string(line()) + ": " + text;
  if (!isInListing) return program().file + ": error: " + text;
  text = describe(program(), statement(), "error", text);
  const std::vector<int> lines = machine->openGosubs();
  for (auto line = lines.begin(); line != lines.end();) {
    const auto others = std::find_if(line, lines.end(), [&](int other) { return other != *line; });
    const abi::Statement& caller = program().statements[statementFromLine(*line)];
    std::string note = hasWrittenNumber(program(), caller) ? "inside the GOSUB of line " + std::to_string(*line)
                                                           : "inside this GOSUB" + inLabel(program(), caller);
    if (others - line > 1) note += ", " + std::to_string(others - line) + " times over";
    text += "\n" + describe(program(), caller, "note", note);
    line = others;
  }
  return text;
}

std::optional<std::uint8_t> Run::accept(host::KeyAnswer answer) {
  using Kind = host::KeyAnswer::Kind;
  if (answer.kind == Kind::Key) return answer.code;
  if (answer.kind == Kind::InputEnded) end(host::Ending::InputEnded);
  if (answer.kind == Kind::Quit) end(host::Ending::Quit);
  return std::nullopt;
}

std::optional<std::uint8_t> Run::pollKey() {
  return interrupted() ? std::nullopt : accept(world->pollKey());
}

std::optional<std::uint8_t> Run::waitKey() {
  while (mayWaitForKey()) {
    if (const auto key = accept(world->waitKey())) return key;
    if (interrupted()) break;
    const std::uint32_t frame = machine->info().cyclesPerFrame;
    cycles += frame - cycles % frame;
    keepTime();
  }
  return std::nullopt;
}

void Run::keepTime() {
  catchUp();
  if (cycles >= hostDeadline) {
    const std::optional<std::uint64_t> next = world->keepTime(cycles);
    if (!next) return end(host::Ending::Quit);
    hostDeadline = *next;
    // A fast routine lets no time pass for devices, which would show at the machine's own pace or in a recording.
    routinesAllowed = !meter && !world->isPaced() && !world->isTimed() && !world->wantsSound();
  }
  deadline = hostDeadline;
  wakeBy(machine->advance());
}

void Run::wakeBy(std::uint64_t cycle) {
  deadline = std::min(deadline, cycle);
}

}  // namespace typein::basic

int32_t tp_begin(int32_t statement) {
  return typein::basic::run.begin(statement);
}

void tp_pass_time(int32_t cycles) {
  tp_spend(cycles);
}

int32_t tp_settle() {
  return typein::basic::run.settle();
}

#ifdef __GLIBCXX__
// The C++ library's own handler brings a name demangler into every program, some 50 KB. The runtime throws nothing.
void __gnu_cxx::__verbose_terminate_handler() {
  std::abort();
}
#endif
