// The native copies of numeric arrays. A copy stays the truth after its kernel has left, since a program that prints
// in its outer loop enters and leaves all the time. The plain code reaches single elements through the hooks.
#pragma once

#include "runtime/abi/kernel.h"
#include "runtime/basic/microsoft/memory.h"

namespace typein::microsoft::kernel {

int dimensionsOf(Address header);
int sizeOf(Address header, int dimension);
Address firstElement(Address header);

// Makes sure that the array is in its copy. Gives false if an element is not what the kernel assumes.
bool holdArray(const abi::KernelArray& array, Address header);
// The kernel is about to run, and may write what it says that it does.
void lendArray(const abi::KernelArray& array);

// Whether it is a whole number that 32 bits can hold.
bool isInt(double value);

}  // namespace typein::microsoft::kernel
