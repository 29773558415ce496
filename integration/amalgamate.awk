# Joins source files, putting each "quoted" header in place of its first #include.
#   skipped: the other profiles, whose folders' headers are left out; parted by spaces
#   known:   headers that the result includes by other means

function fail(message) {
    print "amalgamate: " message > "/dev/stderr"
    exit 1
}

function exists(path,    line, status) {
    if (path in seen) return 1
    status = (getline line < path)
    close(path)
    return status >= 0
}

function resolve(header, includer,    path) {
    path = includer
    sub(/[^\/]*$/, "", path)
    path = path header
    while (sub(/[^\/.]+\/\.\.\//, "", path)) {}
    return path
}

function emit(path,    line, parts, folders) {
    if (path in seen) return
    if (!exists(path)) fail("cannot read " path)
    seen[path] = 1
    print "\n/* ======== " path " ======== */"
    while ((getline line < path) > 0) {
        if (line ~ /^#include "/) {
            split(line, parts, "\"")
            split(parts[2], folders, "/")
            if (!(folders[1] in is_skipped)) emit(resolve(parts[2], path))
        } else {
            print line
        }
    }
    close(path)
}

BEGIN {
    for (i = split(skipped, profiles, " "); i > 0; i--) is_skipped[profiles[i]] = 1
    for (i = split(known, headers, " "); i > 0; i--) seen[headers[i]] = 1
    for (i = 1; i < ARGC; i++) emit(ARGV[i])
}
