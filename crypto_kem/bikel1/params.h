/* bikel1: BIKE at level 1. */
#ifndef BIKE_PARAMS_H
#define BIKE_PARAMS_H

#define CRYPTO_ALGNAME "bikel1"
#define BIKE_SET bikel1
#define BIKE_R 12323
#define BIKE_D 71
#define BIKE_T 134

/* The decoder's threshold for a syndrome of weight S is (SLOPE * S + OFFSET) / 10^8. */
#define BIKE_SLOPE 697220
#define BIKE_OFFSET 1353000000

#endif
