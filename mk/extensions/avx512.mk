# x86-64 since Intel's Ice Lake and AMD's Zen 4.

NEEDS := x86_64
ADDS := avx2 bmi1 bmi2 popcnt aes pclmulqdq avx512f avx512bw avx512dq avx512vl avx512vbmi \
    avx512_vbmi2 avx512_vnni avx512_vpopcntdq gfni vaes vpclmulqdq
FLAGS := -mavx2 -mbmi -mbmi2 -mpopcnt -maes -mpclmul -mavx512f -mavx512bw -mavx512dq -mavx512vl \
    -mavx512vbmi -mavx512vbmi2 -mavx512vnni -mavx512vpopcntdq -mgfni -mvaes -mvpclmulqdq
