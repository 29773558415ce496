# Asks the compiler which CPU the caller's flags select.

# A forced include may need include paths that the probe lacks, and says nothing about the CPU.
function(thumbkem_drop_forced_includes variable)
  string(REGEX REPLACE "(^|[ ;])--?(include|imacros)[ ;=]*(\"[^\"]*\"|[^ ;]+)" "" kept
         "${${variable}}")
  set(${variable} "${kept}" PARENT_SCOPE)
endfunction()

# Sets `result` to whether the caller's flags make `condition` true in the preprocessor.
function(thumbkem_probe result condition)
  get_directory_property(options COMPILE_OPTIONS)
  string(REGEX REPLACE "\\$<\\$<COMPILE_LANGUAGE:([A-Z]+,)*C(,[A-Z]+)*>:([^<>]*)>" "\\3"
         options "${options}")
  string(GENEX_STRIP "${options}" options)
  # An element is one argument even if its path has a space, unless it starts with SHELL:.
  string(REGEX REPLACE "(^|;)--?(include|imacros);?[^;]+" "" options "${options}")
  string(REPLACE "SHELL:" "" options "${options}")
  thumbkem_drop_forced_includes(options)
  thumbkem_drop_forced_includes(CMAKE_C_FLAGS)
  list(FILTER options EXCLUDE REGEX "^-W")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/thumbkem-probe")
  file(WRITE "${folder}/probe.c" "typedef char probe;\n#if !(${condition})\n#error\n#endif\n")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
  try_compile(THUMBKEM_PROBE "${folder}" "${folder}/probe.c" COMPILE_DEFINITIONS ${options})
  set(${result} ${THUMBKEM_PROBE} PARENT_SCOPE)
  unset(THUMBKEM_PROBE CACHE)
endfunction()
