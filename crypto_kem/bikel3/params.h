/* bikel3: BIKE at level 3. */
#ifndef BIKE_PARAMS_H
#define BIKE_PARAMS_H

#define CRYPTO_ALGNAME "bikel3"
#define BIKE_SET bikel3
#define BIKE_R 24659
#define BIKE_D 103
#define BIKE_T 199

/* The decoder's threshold for a syndrome of weight S is (SLOPE * S + OFFSET) / 10^8. */
#define BIKE_SLOPE 526500
#define BIKE_OFFSET 1525880000

#endif
