// Where a kernel keeps the program's variables and arrays.
#pragma once

#include "ir/passes/loop_variables.h"
#include "ir/passes/specialise/numbers.h"

#include <set>

namespace typein::passes {

struct Place {
  ir::VariableId variable = ir::kNone;
  Value index = ir::kNone;  // Of an element.
};

class Variables {
public:
  // Those in `floats` are doubles. A variable that turns out to need it is added, and the kernel must be built again.
  Variables(KernelBuilder& build, Numbers& numbers, const LoopVariables& uses, std::set<ir::VariableId>& floats)
      : build(build), numbers(numbers), uses(uses), floats(floats) {}

  bool isWhole(ir::VariableId variable) const;
  Place forWriting(ir::VariableId scalar);
  Place element(ir::VariableId array, const std::vector<Value>& subscripts);

  Number load(const Place& place);
  void store(const Place& place, const Number& number);
  Value descriptor(const Place& place);

  // In the kernel's first block: tests what it expects of the values that it starts with.
  void guessFirstValues();

private:
  struct Scalar {
    LocalId local = ir::kNone;
    LocalId exists = ir::kNone;
  };

  struct Array {
    std::size_t inContract = 0;
    LocalId address = ir::kNone;
    std::vector<LocalId> sizes;  // Empty if they are constants.
  };

  abi::Storage storageOf(ir::VariableId variable) const;
  const Scalar& scalar(ir::VariableId variable);
  const Array& array(ir::VariableId variable, std::size_t dimensions);
  const ir::Variable& about(ir::VariableId variable) const { return build.subject.program.variables[variable]; }

  KernelBuilder& build;
  Numbers& numbers;
  const LoopVariables& uses;
  std::set<ir::VariableId>& floats;
  std::map<ir::VariableId, Scalar> scalars;
  std::map<ir::VariableId, Array> arrays;
};

}  // namespace typein::passes
