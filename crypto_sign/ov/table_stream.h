/* The key of a stream made by the common table AES. Tables are safe here, as the key is public. */
#ifndef OV_TABLE_STREAM_H
#define OV_TABLE_STREAM_H

#include "aes-publicinputs.h"

typedef aes128ctx_publicinputs stream_key;

#endif
