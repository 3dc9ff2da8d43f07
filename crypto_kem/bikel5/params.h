/* bikel5: BIKE at level 5. */
#ifndef BIKE_PARAMS_H
#define BIKE_PARAMS_H

#define CRYPTO_ALGNAME "bikel5"
#define BIKE_SET bikel5
#define BIKE_R 40973
#define BIKE_D 137
#define BIKE_T 264

/* The decoder's threshold for a syndrome of weight S is (SLOPE * S + OFFSET) / 10^8. */
#define BIKE_SLOPE 402312
#define BIKE_OFFSET 1787850000

#endif
