#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  const ir::Source& source = subject.program.source;
  for (const ir::Remark& remark : source.remarks) {
    const std::uint32_t row = remark.rule == report.rule ? ir::locate(source, remark.range).row : 0;
    if (row == 0) continue;
    // A listing without line numbers was never meant for the machine's editor.
    const std::string& text = source.rows[row - 1];
    if (text.find_first_of("0123456789") == text.find_first_not_of(" \t"))
      report.warn(remark.range, "{}", remark.message);
  }
}

extern const Rule kLineTooLong{
    .id = "line-too-long",
    .summary = "A line is longer than the machine's editor takes.",
    .check = check,
    .explain = R"(
The C64's editor takes 80 characters, and the Apple II's 239. typein compiles a longer line, and the real machine runs
it from a file, but nobody can type it in or edit it there. Split the line, or use the C64's abbreviations.)",
};

}  // namespace typein::lint
