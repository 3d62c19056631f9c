// Where the guards of inline.h lead.
#include "runtime/number/inline.h"
#include "runtime/number/model.h"

using namespace typein::number;
using model::Float;

namespace {

enum class Width { Wide, Rounded };

template <Float (*Operation)(Float, Float), Width ResultWidth>
[[gnu::always_inline]] inline double apply(double left, double right) {
  const Float first = model::fromDouble(left);
  const Float second = model::fromDouble(right);
  if (first.overflowed()) return model::passFault(left);
  if (second.overflowed()) return model::passFault(right);
  if (Operation == model::divide && second.isZero()) return model::faultValue(Fault::DivisionByZero);
  const Float result = Operation(first, second);
  return model::toDouble(ResultWidth == Width::Rounded ? model::round(result) : result);
}

}  // namespace

double tp_model_round(double value) {
  const Float wide = model::fromDouble(value);
  return wide.overflowed() ? model::passFault(value) : model::toDouble(model::round(wide));
}

double tp_model_add(double left, double right) {
  return apply<model::add, Width::Wide>(left, right);
}

double tp_model_add_rounded(double left, double right) {
  return apply<model::add, Width::Rounded>(left, right);
}

double tp_model_multiply(double left, double right) {
  return apply<model::multiply, Width::Wide>(left, right);
}

double tp_model_multiply_rounded(double left, double right) {
  return apply<model::multiply, Width::Rounded>(left, right);
}

double tp_model_divide(double left, double right) {
  return apply<model::divide, Width::Wide>(left, right);
}

double tp_model_divide_rounded(double left, double right) {
  return apply<model::divide, Width::Rounded>(left, right);
}
