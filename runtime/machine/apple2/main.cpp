#include "runtime/basic/run/run.h"
#include "runtime/machine/apple2/apple2.h"
#include "typein/program.h"

int tp_main(const tp_application* application, int argc, char** argv) {
  static typein::apple2::Apple2 machine;
  return typein::basic::run.main(*application, machine, argc, argv);
}
