/* exported Program */
"use strict";

class ProgramExit extends Error {}

/** A WebAssembly program that has been through Asyncify, with the little of WASI that it needs in a page. */
class Program {
  constructor(writeMessage) {
    this.writeMessage = writeMessage;
    this.exports = null;
    this.pause = null;
  }

  view(ArrayType, address, length) {
    return new ArrayType(this.exports.memory.buffer, address, length);
  }

  text(address) {
    const bytes = this.view(Uint8Array, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Settles when the program has ended. */
  async run(bytes, pageImports) {
    const imports = { page: pageImports, wasi_snapshot_preview1: this.systemCalls() };
    this.exports = (await WebAssembly.instantiate(bytes, imports)).instance.exports;
    try {
      this.exports._start();
      while (this.pause) {
        this.exports.asyncify_stop_unwind();
        await this.pause.until;
        this.exports.asyncify_start_rewind(this.pause.room);
        this.exports._start();
      }
    } catch (error) {
      if (!(error instanceof ProgramExit)) throw error;
    }
  }

  /** For an import that waits. It is called twice: to put the stack aside in `room`, and when that is back. */
  suspend(makePromise, room, size) {
    if (this.pause) {
      this.pause = null;
      this.exports.asyncify_stop_rewind();
      return;
    }
    const bounds = this.view(Uint32Array, room, 2);
    bounds.set([room + bounds.byteLength, room + size]);
    this.pause = { until: makePromise(), room };
    this.exports.asyncify_start_unwind(room);
  }

  /** There are no arguments and no files: only a clock, and somewhere for messages to go. */
  systemCalls() {
    const SUCCESS = 0;
    const BAD_FILE = 8;
    const noStrings = (count, size) => {
      this.view(Uint32Array, count, 1)[0] = 0;
      this.view(Uint32Array, size, 1)[0] = 0;
      return SUCCESS;
    };
    const calls = {
      args_sizes_get: noStrings,
      args_get: () => SUCCESS,
      environ_sizes_get: noStrings,
      environ_get: () => SUCCESS,
      clock_time_get: (clock, precision, result) => {
        const microseconds = Math.round((performance.timeOrigin + performance.now()) * 1000);
        this.view(BigUint64Array, result, 1)[0] = BigInt(microseconds) * 1000n;
        return SUCCESS;
      },
      fd_write: (file, pieces, count, result) => {
        this.view(Uint32Array, result, 1)[0] = this.writePieces(this.view(Uint32Array, pieces, 2 * count));
        return SUCCESS;
      },
      proc_exit: () => {
        throw new ProgramExit();
      },
    };
    return new Proxy(calls, { get: (known, name) => known[name] || (() => BAD_FILE) });
  }

  writePieces(addressesAndLengths) {
    let written = 0;
    for (let i = 0; i < addressesAndLengths.length; i += 2) {
      const bytes = this.view(Uint8Array, addressesAndLengths[i], addressesAndLengths[i + 1]);
      this.writeMessage(new TextDecoder().decode(bytes));
      written += bytes.length;
    }
    return written;
  }
}
