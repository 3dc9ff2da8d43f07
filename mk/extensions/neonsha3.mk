# The instructions of neoncrypto, and EOR3, RAX1, XAR and BCAX. GCC's +crypto does not bring these.

NEEDS := aarch64 neon
ADDS := aes pmull sha2 sha3
FLAGS := -march=armv8.2-a+crypto+sha3
