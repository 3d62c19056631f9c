// Running the program's own 6502 code. Run::cycles is up to date in every device access and service.
#pragma once

#include "runtime/basic/microsoft/memory.h"
#include "runtime/cpu/mos6502.h"

namespace typein::microsoft {

// Where code that C++ has called returns to. It is half of a hardware vector, so no program has code there.
constexpr Address kReturnToCaller = 0xffff;

constexpr Address kC64RequireNumber = 0xAD8D;  // CHKNUM

// Its stack pointer is BASIC's too. Set its pages with setPages.
extern cpu::Mos6502 processor;

// Makes the running machine's services known to the CPU.
void installServices();

// JSR from C++, at any time but inside a device access: for hooks and vectors. Comes back after the matching RTS, or
// with an event pending. The address may be a service's.
void callMachineCode(Address address);

// The same for a function of the C64's. It returns through a test for a number, or past that with a string.
void callFunctionRoutine(Address address);

// In a service or Machine::sys: goes on there, as by JMP. With processor.pushWord before it, that is a JSR.
void continueAt(Address address);

// For Machine::advance. These run the handler to its RTI. Between instructions, the processor may enter it instead.
void takeInterrupt();  // While interrupts are enabled.
void takeNonMaskableInterrupt();
bool isRunningInstructions();  // And not BASIC or a service.

// Leaves BASIC for the code at `address`, which has to find its own way back.
void jumpToMachineCode(Address address);

// Applesoft's &: runs the code at `address` as the rest of the statement, with the text pointer at `offset`, and A and
// the flags as CHRGOT leaves them.
void handOverStatement(Address address, int offset);

// Whether the CPU would find a service here, and not the program's own code: the way to tell that a vector is unhooked.
bool isService(Address address);

}  // namespace typein::microsoft
