/* Marks bytes that derive from a secret but may be known. It generates no code. */
#ifndef CRYPTO_DECLASSIFY_H
#define CRYPTO_DECLASSIFY_H

#define crypto_declassify(pointer, length)

#endif
