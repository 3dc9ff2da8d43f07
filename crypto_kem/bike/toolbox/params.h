/* What BIKE's ring code needs to know. The toolbox takes r and its weights at run time. */
#ifndef BIKE_PARAMS_H
#define BIKE_PARAMS_H

#define BIKE_SET qcmdpc
#define LEAF_WORDS 9 /* 513 words of 64 bits halve down to 9 of 32 */

#endif
