#ifndef HARNESS_HASHING_TIMER_H
#define HARNESS_HASHING_TIMER_H

/* The cycles spent in hash calls so far, under the name that pqm4's schemes know. */
extern unsigned long long hash_cycles;

#endif
