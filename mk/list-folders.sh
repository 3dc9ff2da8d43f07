#!/bin/sh
# Usage: list-folders.sh FOLDER
# Prints SCHEME and SCHEME/IMPL for the folders in FOLDER. A name that make or the shell would
# read as syntax is reported instead.
LC_ALL=C
cd "$1" 2>/dev/null || exit 0
for folder in */ */*/; do
    [ -d "$folder" ] || continue
    case $folder in
    *[!A-Za-z0-9_.+/-]*)
        printf 'ignoring "%s/%s": names may hold only letters, digits and _ . + -\n' \
            "$1" "${folder%/}" >&2
        ;;
    *) printf '%s\n' "${folder%/}" ;;
    esac
done
