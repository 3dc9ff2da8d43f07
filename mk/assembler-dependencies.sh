#!/bin/sh
# Usage: assembler-dependencies.sh OBJECT FILE
# Rewrites the assembler's dependency FILE as the compiler would have written it. The assembler
# also lists the name in a .file directive, which need not exist.
set -f
[ -f "$2" ] || exit 0
names=$(cat "$2")
for name in $names; do
    if [ -f "$name" ] && [ "$name" != "$1" ]; then
        printf '%s: %s\n%s:\n' "$1" "$name" "$name"
    fi
done >"$2"
