#include "runtime/host/native/signals.h"

#include <csignal>
#include <cstdio>
#include <initializer_list>

namespace typein::host {
namespace {

volatile std::sig_atomic_t caught = 0;
void (*tidyUp)() = nullptr;
char handlerStack[1 << 16];  // The crash may be that the usual one is full.

void die(int signal) {
  if (tidyUp) tidyUp();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void askToQuit(int signal) {
  // A terminal that closes sends SIGHUP more than once.
  if (caught != 0 && signal != SIGHUP) die(signal);
  caught = signal;
}

}  // namespace

void handleSignal(int signal, void (*handler)(int)) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
  action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

QuitSignals::QuitSignals(void (*tidy)()) {
  tidyUp = tidy;
  stack_t stack{};
  stack.ss_sp = handlerStack;
  stack.ss_size = sizeof handlerStack;
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    handleSignal(signal, askToQuit);
  for (const int signal :
       {SIGQUIT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGPIPE, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2})
    handleSignal(signal, die);
}

QuitSignals::~QuitSignals() {
  if (caught == 0) return;
  std::fflush(nullptr);
  die(caught);
}

bool QuitSignals::wereCaught() const {
  return caught != 0;
}

}  // namespace typein::host
