# Defines thumbkem::thumbkem, in a checkout or in an installed package.
if(TARGET thumbkem::thumbkem)
  return()
endif()
cmake_policy(VERSION 3.16...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/probe.cmake")

# Sets `result` to the list that c/sources.mk gives for `name`.
function(thumbkem_listed result name)
  file(STRINGS "${thumbkem_root}/c/sources.mk" line REGEX "^${name} :=")
  string(REGEX REPLACE "^.* := *" "" line "${line}")
  string(REPLACE " " ";" line "${line}")
  set(${result} "${line}" PARENT_SCOPE)
endfunction()

function(thumbkem_require setting list_name plural)
  thumbkem_listed(valid ${list_name})
  if(NOT "${${setting}}" IN_LIST valid)
    list(JOIN valid " " valid)
    message(FATAL_ERROR "unknown ${setting} '${${setting}}'\n valid ${plural}: ${valid}")
  endif()
endfunction()

function(thumbkem_check_settings)
  thumbkem_require(THUMBKEM_PROFILE THUMBKEM_PROFILES profiles)
  thumbkem_require(THUMBKEM_TUNE THUMBKEM_TUNINGS tunings)
  if("${THUMBKEM_RAM_SECTION}" MATCHES "[^A-Za-z0-9._]")
    message(FATAL_ERROR "THUMBKEM_RAM_SECTION '${THUMBKEM_RAM_SECTION}'\n"
                        " may hold only letters, digits, dots and underscores")
  endif()
endfunction()

function(thumbkem_choose_profile result)
  set(${result} ${THUMBKEM_PROFILE} PARENT_SCOPE)
  thumbkem_probe(suits_assembly
    "defined(__ARM_FEATURE_DSP) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)")
  # Such a project has a working build in C, which the assembly's refusal would take from it.
  thumbkem_probe(is_strict_v8 "__ARM_ARCH >= 8 && !defined(__ARM_FEATURE_UNALIGNED) && \
                               !(defined(__clang__) && __clang_major__ < 19)")
  if(suits_assembly AND is_strict_v8)
    message(STATUS "thumbkem: profile ref, since -mno-unaligned-access rules out the assembly")
    set(${result} ref PARENT_SCOPE)
    return()
  endif()
  if(suits_assembly OR THUMBKEM_PROFILE STREQUAL "ref")
    message(STATUS "thumbkem: profile ${THUMBKEM_PROFILE}")
    return()
  endif()
  # A bare-metal compiler that was given no CPU: falling back would be slow without a word.
  thumbkem_probe(cpu_unset "defined(__arm__) && __ARM_ARCH < 5 && !defined(__linux__)")
  if(cpu_unset)
    message(STATUS "thumbkem: profile ${THUMBKEM_PROFILE}; no -mcpu is set globally, so pass it "
                   "with target_compile_options(thumbkem PRIVATE ...), or link an interface "
                   "target that has it with target_link_libraries(thumbkem PRIVATE ...)")
  else()
    message(STATUS "thumbkem: profile ref, since the CPU is not a little-endian Cortex-M with DSP")
    set(${result} ref PARENT_SCOPE)
  endif()
endfunction()

# The assembly goes through the C compiler, because many toolchain files set the CPU for C alone.
function(thumbkem_assemble_as_c)
  set(options -x assembler-with-cpp)
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(APPEND options -Qunused-arguments)
  endif()
  set_source_files_properties(${ARGN} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON)
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.18)
    set_property(TARGET thumbkem PROPERTY C_COMPILER_LAUNCHER
      "${CMAKE_COMMAND}" -P "${thumbkem_root}/integration/cmake/launcher.cmake" --
      ${CMAKE_C_COMPILER_LAUNCHER})
  endif()
endfunction()

# install(TARGETS thumbkem EXPORT ...) in a parent project carries the headers along.
function(thumbkem_offer_headers)
  set(installed include)
  if(CMAKE_INSTALL_INCLUDEDIR)
    set(installed "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
  target_include_directories(thumbkem PUBLIC
    "$<BUILD_INTERFACE:${thumbkem_root}/c/include>" "$<INSTALL_INTERFACE:${installed}>")
  string(REGEX REPLACE "([[*?])" "[\\1]" literal_root "${thumbkem_root}")
  file(GLOB headers "${literal_root}/c/include/*.h")
  set_property(TARGET thumbkem PROPERTY PUBLIC_HEADER ${headers})
endfunction()

function(thumbkem_add_library)
  thumbkem_check_settings()
  # The Zephyr module sets this: Kconfig knows the CPU, and Zephyr has the flags for assembly.
  if(thumbkem_parent_knows_cpu)
    set(profile ${THUMBKEM_PROFILE})
  else()
    thumbkem_choose_profile(profile)
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${thumbkem_root}/c/sources.mk")
  thumbkem_listed(parts thumbkem_parts)
  set(sources)
  foreach(part IN LISTS parts)
    thumbkem_listed(files thumbkem_${profile}_${part})
    list(APPEND sources ${files})
  endforeach()
  list(TRANSFORM sources PREPEND "${thumbkem_root}/")

  # Unity builds would paste the assembly into a C file.
  add_library(thumbkem STATIC ${sources})
  set_property(TARGET thumbkem PROPERTY UNITY_BUILD OFF)
  add_library(thumbkem::thumbkem ALIAS thumbkem)
  list(FILTER sources INCLUDE REGEX "\\.S$")
  if(sources AND NOT thumbkem_parent_knows_cpu)
    thumbkem_assemble_as_c(${sources})
  endif()
  thumbkem_offer_headers()

  thumbkem_listed(profile_macro thumbkem_macro_${profile})
  thumbkem_listed(tuning_macro thumbkem_macro_${THUMBKEM_TUNE})
  target_compile_definitions(thumbkem PRIVATE ${profile_macro} ${tuning_macro})
  if(NOT "${THUMBKEM_RAM_SECTION}" STREQUAL "")
    target_compile_definitions(thumbkem PRIVATE TKEM_RAM_SECTION=${THUMBKEM_RAM_SECTION})
  endif()
  # CMake knows no features of a compiler that the toolchain file forces.
  if(c_std_99 IN_LIST CMAKE_C_COMPILE_FEATURES)
    target_compile_features(thumbkem PRIVATE c_std_99)
  endif()
  target_compile_options(thumbkem PRIVATE -ffunction-sections -fdata-sections)
endfunction()

get_filename_component(thumbkem_root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
enable_language(C)
thumbkem_add_library()
