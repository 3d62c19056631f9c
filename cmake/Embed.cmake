# cmake -DINPUT=file -DOUTPUT=file -P Embed.cmake: writes a file's bytes as the inside of a C array.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "${bytes}\n")
