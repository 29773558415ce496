# Usage: cmake -P launcher.cmake -- COMPILER ARGUMENT...
# Our assembly gets the flags of C, but it cannot read a C header. This runs the compiler, and for
# an assembly file it leaves out any forced include.
cmake_minimum_required(VERSION 3.18)

math(EXPR last "${CMAKE_ARGC} - 1")
set(is_assembly FALSE)
set(traps_unaligned FALSE)
foreach(n RANGE 4 ${last})
  if(CMAKE_ARGV${n} STREQUAL "assembler-with-cpp")
    set(is_assembly TRUE)
  elseif(CMAKE_ARGV${n} MATCHES "^-m(no-unaligned-access|strict-align)$")
    set(traps_unaligned TRUE)
  elseif(CMAKE_ARGV${n} MATCHES "^-m(unaligned-access|no-strict-align)$")
    set(traps_unaligned FALSE)
  endif()
endforeach()

# c/common/compiler.h says the same, but an older clang does not show it the flag.
if(traps_unaligned)
  message(FATAL_ERROR "thumbkem's assembly makes unaligned accesses: "
                      "drop -mno-unaligned-access, or use the ref profile")
endif()

# The command refers to each argument by name, which keeps any semicolon or bracket in it.
set(command "")
set(is_header FALSE)
foreach(n RANGE 4 ${last})
  if(is_header)
    set(is_header FALSE)
  elseif(is_assembly AND CMAKE_ARGV${n} MATCHES "^--?include$")
    set(is_header TRUE)
  elseif(NOT (is_assembly AND CMAKE_ARGV${n} MATCHES "^(-include|--include=)"))
    string(APPEND command " \"\${CMAKE_ARGV${n}}\"")
  endif()
endforeach()
cmake_language(EVAL CODE "execute_process(COMMAND ${command} RESULT_VARIABLE status)")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "the compiler failed: ${status}")
endif()
