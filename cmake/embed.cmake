# A script that writes OUTPUT, which defines `std::string_view hg::NAME()` as the bytes of INPUT.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
file(SIZE ${INPUT} size)
file(WRITE ${OUTPUT}
    "#include <string_view>\nnamespace hg {\nstd::string_view ${NAME}() { return {\"${escaped}\", ${size}}; }\n}\n")
