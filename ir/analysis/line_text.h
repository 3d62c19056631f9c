// A program's lines as their author knows them: by their text, labels and comments, and by their rows where the listing
// has no line numbers. A line here is an index into ir::Program::lines. All text is safe to show.
#pragma once

#include "ir/core/program.h"

#include <utility>

namespace typein::analysis {

class LineText {
public:
  explicit LineText(const ir::Program& program);

  int size() const { return static_cast<int>(lines.size()); }
  int lineOf(ir::BlockId block) const { return linesOfBlocks[block]; }  // size() for the end of the text.
  int lineAt(std::uint32_t offset) const;
  ir::BlockId firstBlock(int line) const { return program.lines[line].first; }
  ir::BlockId endBlock(int line) const;
  bool holds(int line, ir::BlockKind kind) const;
  bool isComment(int line) const { return !holds(line, ir::BlockKind::Code) && !holds(line, ir::BlockKind::Data); }

  // Whether some line's number was made up by typein, so that the author has never seen it.
  bool goesByRows() const { return byRows; }
  int row(int line) const { return lines[line].row; }
  int firstRow(int line) const { return lines[line].firstRow; }  // With a label that stands alone above it.
  int lastRow(int line) const { return lines[line].lastRow; }
  int shownNumber(int line) const;  // Its number, or its row in its own file.
  std::pair<int, int> shownSpan(int first, int last) const;
  std::string place(int line) const;            // "line 100" or "row 12".
  std::string span(int first, int last) const;  // "lines 100-190" or "rows 11-20".

  const std::string& label(int line) const { return lines[line].label; }
  bool followsBlankRow(int line) const { return lines[line].followsBlankRow; }
  const std::vector<std::string>& notesAbove(int line) const { return lines[line].notes; }  // Rows that begin with #.

  std::string text(int line) const;
  std::string textOf(ir::Range range) const;
  std::string comment(ir::BlockId block) const;  // What follows REM.

  const ir::Program& program;

private:
  struct Line {
    int firstRow = 0;
    int row = 0;
    int lastRow = 0;
    std::string label;
    std::vector<std::string> notes;
    bool followsBlankRow = false;
  };

  std::string inFile(int line) const;
  void readOwnRows(int line);
  void readRowsAbove(int line);

  std::vector<Line> lines;
  std::vector<int> linesOfBlocks;
  bool byRows = false;
};

std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t");

}  // namespace typein::analysis
