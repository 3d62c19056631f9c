// The machines' own files for one program. Each reader gives an image as ir::Source describes it.
#pragma once

#include "frontend/tokenise/image.h"

namespace typein::frontend {

// An image, or why the bytes hold none.
struct ProgramOrProblem {
  Bytes image;
  std::string problem;
  bool damaged = false;  // The bytes are plainly meant to be a program of this kind.

  explicit operator bool() const { return problem.empty(); }
};

// A .prg: a load address, then lines.
ProgramOrProblem readCommodoreProgram(ByteView file);

// Lines alone, as ProDOS keeps them and as DOS does after the length.
ProgramOrProblem readApplesoftLines(ByteView lines);

// Lines with or without DOS's length before them, if their links show that they are Applesoft.
ProgramOrProblem readApplesoftFile(ByteView file);

// A .o or .80: memory from 16384.
ProgramOrProblem readZx80Tape(ByteView file);

// What the bytes look like if they are a kind of file that typein does not read; otherwise empty.
std::string_view describeForeignFile(ByteView file);

}  // namespace typein::frontend
