#!/usr/bin/env bash
# released.sh BUILD: nothing in released.txt has gone or moved, since users' programs and scripts
# rely on it. To make a release, record what has been added:
#
#     tests/packaging/released.sh build --list >tests/packaging/released.txt
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
include=$here/../../include
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

symbols() {
    nm --dynamic --defined-only --format=just-symbols "$build/librastrum.so" | sed 's/^/symbol /'
}

# GCC lists every declaration with the types of its parameters. Their names are free to change.
functions() {
    printf '#include "%s"\n' "$include"/rastrum/*.h "$here"/../../simd/{maths,dispatch}.h >all.h
    gcc -I"$include" -DRST_SIMD_SCALAR -x c -fsyntax-only -aux-info declarations.txt all.h
    sed -En 's/^.*\*\/ extern (.*[ *]rst_.*);$/function \1/p' declarations.txt
    sed -En 's/^.*\*\/ static (.* v[fim]_[a-z0-9_]+ \(.*\)); \/\*.*/operation \1/p' declarations.txt |
        sed -E 's/ ?[a-z_0-9]+([,)])/\1/g'
    gcc -I"$include" -x c -E -dM all.h | grep -oE '^#define (rst_|RST_[A-Z_]*ISA)\w*' | sed 's/^#define/macro/'
}

layouts() {
    printf '#include "%s"\n' "$include"/rastrum/*.h >headers.h
    cc -I"$include" -g -fno-eliminate-unused-debug-types -x c -c headers.h -o headers.o
    readelf --debug-dump=info headers.o |
        awk -v passed_with_size="$(grep -oh 'sizeof(rst_[a-z_]*)' "$include"/rastrum/*.h | tr -d '\n')" \
            -f "$here/layouts.awk" >statements.h
    cc -I"$include" -I. -x c -o layouts - <<'C'
#include "headers.h"
#include <stdio.h>
#define SIZE(s, f) sizeof(((s *)0)->f)
#define STRUCT(s) printf("struct " #s ": %zu bytes\n", sizeof(s))
#define FIELD(s, f) printf("field " #s "." #f ": %zu bytes at %zu\n", SIZE(s, f), offsetof(s, f))
#define PADDING(s, f, next) \
    if (offsetof(s, f) + SIZE(s, f) < (next)) printf("padding " #s "." #f ": up to %zu\n", next)
#define VALUE(name) printf("value " #name " = %lld\n", (long long)name)
int main(void)
{
#include "statements.h"
}
C
    ./layouts
}

# flags PROGRAM [COMMAND]
flags() { "$build/$1" "${@:2}" --help | grep -oE '(^| )--[a-z-]+' | sed "s/^ */flag $* /"; }

# fields TITLE: the path of every value in the JSON on standard input.
fields() { jq -r --arg title "$1" 'paths | map(strings) | "json \($title): \(join("."))"'; }

programs() {
    local command rastrum=$build/rastrum
    for command in render play list check compare info; do
        flags rastrum "$command" || true
    done
    flags rastrum-bench
    "$rastrum" list --json |
        jq -r '.effects[] | .name as $effect | .parameters[] | "parameter \($effect) \(.name)"'
    "$rastrum" info --json | fields info
    "$rastrum" list --json | fields list
    "$rastrum" list explode --json | fields 'list INPUT'
    "$rastrum" render explode --size 16x16 --stats stats.json -o still.png
    fields stats <stats.json
    "$build/rastrum-bench" frames --only fill --program native --size 16x16 --seconds 0.01 \
        --threads 1 --no-peer --stages --json |
        fields frames
    "$build/rastrum-bench" kernels --only explode --isa scalar --seconds 0.01 --threads 1 --json |
        fields kernels
}

{
    symbols
    functions
    layouts
    programs
} | sort -u >now.txt

if [[ ${2:-} == --list ]]; then
    cat now.txt
elif comm -23 "$here/released.txt" now.txt | grep .; then
    echo "These were released, and are gone or changed."
    exit 1
fi
