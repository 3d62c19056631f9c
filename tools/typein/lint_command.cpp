#include "frontend/proofread/check.h"
#include "ir/core/input_error.h"
#include "ir/lint/baseline.h"
#include "ir/lint/json.h"
#include "ir/lint/lint.h"
#include "tools/typein/commands.h"
#include "tools/typein/files.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <thread>
#include <unistd.h>

namespace typein::tool {
namespace {

namespace fs = std::filesystem;
using Rules = std::vector<const lint::Rule*>;

struct Job {
  std::string file;
  bool wasFound = false;  // In a folder.
  frontend::Checked result;
};

const lint::Rule& ruleNamed(const std::string& id) {
  const lint::Rule* rule = lint::findRule(id);
  if (!rule) failUsage("there is no rule '" + id + "'; see typein lint --list-rules");
  return *rule;
}

Rules chooseRules(const LintOptions& options) {
  for (const std::vector<std::string>& ids : {options.enable, options.disable}) {
    for (const std::string& id : ids) {
      if (id != "all") ruleNamed(id);
    }
  }
  const auto names = [](const std::vector<std::string>& ids, std::string_view id) {
    return std::ranges::count(ids, id) > 0;
  };
  Rules rules;
  for (const lint::Rule* rule : lint::allRules()) {
    const bool isOn = (rule->onByDefault || names(options.enable, "all")) && !names(options.disable, "all");
    if ((isOn || names(options.enable, rule->id)) && !names(options.disable, rule->id)) rules.push_back(rule);
  }
  return rules;
}

void searchFolder(const fs::path& folder, std::vector<Job>& jobs) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    entries.push_back(*entry);
  if (error) {
    const std::string message =
        fmt::format("{}: error: cannot search it: {}", ir::printable(folder.string()), error.message());
    jobs.push_back({.result = {.failures = {message}, .status = ir::InputError::kUsageOrUnreadable}});
  }
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) continue;
    const bool isProgram = frontend::likelihoodOf(name) != frontend::Likelihood::NoProgram;
    if (entry.is_directory(error)) {
      if (!entry.is_symlink(error)) searchFolder(entry.path(), jobs);
    } else if (isProgram && (entry.is_regular_file(error) || !entry.exists(error))) {
      jobs.push_back({entry.path(), true});
    }
  }
}

std::vector<Job> findJobs(const std::vector<std::string>& files) {
  if (files.empty()) failUsage("name a file or a folder to lint");
  std::vector<Job> jobs;
  for (const std::string& file : files) {
    std::error_code ignored;
    const std::size_t known = jobs.size();
    if (fs::is_directory(file, ignored)) {
      searchFolder(file, jobs);
      if (jobs.size() == known) fmt::print(stderr, "{}: note: there are no BASIC programs here\n", ir::printable(file));
    } else {
      jobs.push_back({file});
    }
  }
  return jobs;
}

// Folders and archives hold texts, objects and sounds that were never meant to be programs.
void skipIfBystander(const std::string& file, frontend::Checked& result) {
  if (frontend::likelihoodOf(file) != frontend::Likelihood::Program && !result.failures.empty() &&
      result.status == ir::InputError::kCannotCompile)
    result = {.notes = {ir::printable(file) + ": note: skipped, as it is not a program that typein can read"}};
}

void addResult(frontend::Checked& all, frontend::Checked one) {
  std::ranges::move(one.reports, std::back_inserter(all.reports));
  std::ranges::move(one.notes, std::back_inserter(all.notes));
  std::ranges::move(one.failures, std::back_inserter(all.failures));
  all.status = std::max(all.status, one.status);
}

// A failure is the job's own, and stops nothing else. An archive is searched as a folder is.
void runJob(Job& job, const frontend::LoadOptions& options, const Rules& rules) {
  if (job.file.empty()) return;
  try {
    for (frontend::InputFile& file : frontend::readInputs({job.file}, job.result.notes)) {
      const bool isOneOfMany = !std::exchange(file.folder, {}).empty();
      if (isOneOfMany && frontend::likelihoodOf(file.path) == frontend::Likelihood::NoProgram) continue;
      frontend::Checked result = frontend::checkFile(file, options, rules);
      if (job.wasFound || isOneOfMany) skipIfBystander(file.path, result);
      addResult(job.result, std::move(result));
    }
  } catch (const ir::InputError& error) {
    job.result = {.failures = {error.what()}, .status = error.status};
    if (job.wasFound) skipIfBystander(job.file, job.result);
  }
}

void runAll(std::vector<Job>& jobs, const frontend::LoadOptions& options, const Rules& rules) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < jobs.size(); index = next++)
      runJob(jobs[index], options, rules);
  };
  std::vector<std::jthread> others;
  while (others.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), jobs.size()))
    others.emplace_back(work);
  work();
}

std::string toText(const std::vector<lint::Report>& reports) {
  const bool colour = isatty(STDOUT_FILENO) != 0 && errorsTakeColour();
  std::string text;
  for (const lint::Report& report : reports) {
    for (const lint::Finding& finding : report.findings)
      text += ir::render(report.source, finding, colour);
  }
  return text;
}

void writeBaseline(const LintOptions& options, const std::vector<lint::Report>& reports) {
  lint::Baseline baseline(options.writeBaseline);
  // A slip of the shell, as in --write-baseline *.bas, must not cost a listing.
  std::error_code ignored;
  if (fs::is_regular_file(options.writeBaseline, ignored) && fs::file_size(options.writeBaseline, ignored) > 0)
    lint::Baseline(options.writeBaseline).read(readFile(options.writeBaseline));
  baseline.add(reports);
  writeOutput(options.writeBaseline, baseline.toJson());
}

std::string describe(const lint::Rule& rule) {
  return fmt::format("{:<23} {}{}\n", rule.id, rule.summary, rule.onByDefault ? "" : " (off by default)");
}

}  // namespace

int lintCommand(const LintOptions& options) {
  if (!options.explain.empty()) {
    const lint::Rule& rule = ruleNamed(options.explain);
    fmt::print("{}{}\n", describe(rule), rule.explain);
    return 0;
  }
  if (options.listRules) {
    for (const lint::Rule* rule : lint::allRules())
      fmt::print("{}", describe(*rule));
    return 0;
  }
  const Rules rules = chooseRules(options);
  if (!options.baseline.empty() && !options.writeBaseline.empty())
    failUsage("give --baseline or --write-baseline, but not both");
  lint::Baseline baseline(options.baseline);
  if (!options.baseline.empty()) baseline.read(readFile(options.baseline));
  std::vector<Job> jobs = findJobs(options.input.files);
  runAll(jobs, options.input.load, rules);

  int status = 0;
  std::vector<lint::Report> reports;
  std::vector<std::string> failures;
  for (Job& job : jobs) {
    tell(job.result.notes);
    tell(job.result.failures);
    if (!job.result.failures.empty()) status = std::max(status, job.result.status);
    std::ranges::move(job.result.reports, std::back_inserter(reports));
    std::ranges::move(job.result.failures, std::back_inserter(failures));
  }
  if (!options.writeBaseline.empty()) {
    writeBaseline(options, reports);
    return status;
  }
  if (const std::size_t known = options.baseline.empty() ? 0 : baseline.dropKnown(reports); known > 0)
    fmt::print(stderr, "{}: note: {} known {} not shown\n", ir::printable(options.baseline), known,
               known == 1 ? "finding is" : "findings are");
  if (!reports.empty()) status = std::max(status, frontend::Checked::kHasFindings);
  writeOutput("-", options.format == "json"    ? lint::toJson(reports)
                   : options.format == "sarif" ? lint::toSarif(reports, failures)
                                               : toText(reports));
  return status;
}

}  // namespace typein::tool
