/* The calls of aes.h, on the AES instructions. The round keys fill half of a context. */
#include "aes.h"

#include "aes_modes.h"
#include "ct.h"

/* Wipes more bytes of stack than the calls of aes_modes.h use. */
#ifndef __OPTIMIZE__
CT_DEFINE_STACK_WIPE(wipe_stack, 16384)
#elif defined(PQC_EXTENSION_avx512)
CT_DEFINE_STACK_WIPE(wipe_stack, 1024)
#else
CT_DEFINE_STACK_WIPE(wipe_stack, 512)
#endif

AES_DEFINE_CALLS(128, , wipe_stack())
AES_DEFINE_CALLS(192, , wipe_stack())
AES_DEFINE_CALLS(256, , wipe_stack())
