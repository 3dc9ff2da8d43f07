# x86-64 since Intel's Haswell and AMD's Zen.

NEEDS := x86_64
ADDS := avx2 bmi1 bmi2 popcnt aes pclmulqdq
FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt -maes -mpclmul
