#!/bin/sh
# list-routines.sh READELF PROGRAM.o LIBSCHEME.a [ARCHIVE...]
# Prints the scheme's functions that the program calls, and every global routine that the further
# archives have from an assembly source.
set -eu
readelf=$1 program=$2 scheme=$3
shift 3

public=$("$readelf" -sW "$program" "$scheme" | awk '
    /^File: / { files++ }
    files == 1 && $7 == "UND" { called[$8] = 1 }
    files > 1 && $5 ~ /GLOBAL|WEAK/ && $7 != "UND" && called[$8] { print $8 }')
assembly=$("$readelf" -sW "$@" | awk '
    /^File: / { assembled = $0 !~ /\.c\.o\)$/ }
    assembled && $4 != "OBJECT" && $5 ~ /GLOBAL|WEAK/ && $7 ~ /^[0-9]+$/ { print $8 }')
printf '%s\n' $public $assembly | sort -u
