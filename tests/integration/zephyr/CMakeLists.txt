# Stands in for Zephyr's build. As there, every flag comes from the target zephyr_interface, some
# flags are for one language, and each registered library is linked whole.
cmake_minimum_required(VERSION 3.20)
project(mock_zephyr C ASM)
include(config.cmake)

add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE
  ${CPU_FLAGS} -Os -Wall -Wextra -Werror -fno-common -ffreestanding
  "SHELL:-imacros ${CMAKE_CURRENT_SOURCE_DIR}/autoconf.h"
  $<$<COMPILE_LANGUAGE:C>:-std=c17> $<$<COMPILE_LANGUAGE:ASM>:-D_ASMLANGUAGE>)

function(zephyr_include_directories)
  target_include_directories(zephyr_interface INTERFACE ${ARGV})
endfunction()

function(zephyr_append_cmake_library name)
  set_property(GLOBAL APPEND PROPERTY ZEPHYR_LIBS ${name})
endfunction()

add_subdirectory(${MODULE_CMAKE} modules/thumbkem)

add_executable(app main.c platform.c)
get_property(libraries GLOBAL PROPERTY ZEPHYR_LIBS)
target_link_libraries(app zephyr_interface -Wl,--whole-archive ${libraries} -Wl,--no-whole-archive)
target_link_options(app PRIVATE
  ${CPU_FLAGS} -nostartfiles -Wl,--gc-sections -T ${CMAKE_CURRENT_SOURCE_DIR}/memory.ld)
