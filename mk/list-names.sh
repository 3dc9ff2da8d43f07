#!/bin/sh
# Usage: list-names.sh folders|sources|programs FOLDER
# Prints what FOLDER holds: SCHEME and SCHEME/IMPL; the files to compile; or the stems of C files.
# A name that make or the shell would read as syntax is reported instead, and the status is 1.
LC_ALL=C
what=$1 folder=$2 status=0 suffix=
cd "$folder" 2>/dev/null || exit 0
case $what in
folders) suffix=/ && set -- */ */*/ ;;
sources) set -- *.c *.s *.S *.S.py ;;
programs) suffix=.c && set -- *.c ;;
esac
for name; do
    [ -e "$name" ] || [ -L "$name" ] || continue
    case $name in
    *[!A-Za-z0-9_.+/-]*)
        printf 'ignoring "%s/%s": names may hold only letters, digits and _ . + -\n' \
            "$folder" "${name%/}" >&2
        status=1
        ;;
    *) printf '%s\n' "${name%"$suffix"}" ;;
    esac
done
exit $status
