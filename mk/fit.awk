# Reads fit.txt files, and prints a word for each memory of the board that an implementation
# overfills: TYPE/SCHEME/IMPL:MEMORY:NEEDED:PRESENT. mupq/footprint/needs.py has the same rule.

$2 == "harness" {
    for (i = 3; i <= NF; i++) {
        split($i, pair, "=")
        need[pair[1]] = pair[2] + 0
    }
    moved = keys_in_flash && ram < need["move_below"] ? need["movable"] : 0
    path = FILENAME
    sub(/fit\.txt$/, $1, path)
    check("RAM", need["ram"] - moved, ram)
    check("flash", need["flash"] + moved, flash)
}

function check(memory, needed, present) {
    if (needed > present + 0)
        printf "%s:%s:%d:%d\n", path, memory, needed, present
}
