# Links one machine's ARCHIVE into a single OBJECT that exports only its C functions and data, each with the DIALECT
# before its name. HEADER gets the macros that let C go on using the plain names.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

# With its section groups dissolved, no part of the object can be dropped in favour of another's copy.
run(${LINKER} -r --force-group-allocation --whole-archive ${ARCHIVE} -o ${OBJECT}.whole)
run(${NM} --defined-only --extern-only ${OBJECT}.whole)
string(REGEX MATCHALL " tp_[a-z0-9_]+" symbols "${output}")
list(TRANSFORM symbols STRIP)

foreach(symbol ${symbols})
  list(APPEND renames --redefine-sym ${symbol}=${DIALECT}_${symbol})
  string(APPEND macros "#define ${symbol} ${DIALECT}_${symbol}\n")
endforeach()
run(${OBJCOPY} --wildcard --keep-global-symbol=tp_* ${OBJECT}.whole ${OBJECT})
run(${OBJCOPY} ${renames} ${OBJECT})

file(WRITE ${HEADER} "/* The names of this machine in libtypein-runtime.a, which holds all three. To link its own
 * libtypein-${DIALECT}.a instead, define TYPEIN_PLAIN_NAMES. */
#ifndef TYPEIN_PLAIN_NAMES
${macros}#endif
")
