# Sets `thumbkem_version` from the header, which is the one place that has it.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../c/include/thumbkem_common.h" thumbkem_version
     REGEX "^#define TKEM_VERSION_STRING ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" thumbkem_version "${thumbkem_version}")
