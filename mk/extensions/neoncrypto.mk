# Armv8's instructions for AES, SHA-256 and the carry-less product of 64-bit words.

NEEDS := aarch64 neon
ADDS := aes pmull sha2
FLAGS := -march=armv8-a+crypto
