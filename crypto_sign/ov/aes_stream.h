/* The key of a stream made by a core's AES instructions. aes_stream.c explains `early`. */
#ifndef OV_AES_STREAM_H
#define OV_AES_STREAM_H

#include "aes-publicinputs.h"

#define PAGE_BLOCKS 256

typedef struct {
    /* Blocks 0 to 255 after two rounds. A vector of four blocks may reach into the spare ones. */
    _Alignas(64) uint8_t early[PAGE_BLOCKS + 4][16];
    aes128ctx_publicinputs plain;
} stream_key;

#endif
