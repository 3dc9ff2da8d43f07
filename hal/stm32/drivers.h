/* The peripherals, as registers/ and opencm3/ each drive them. No call here waits without bound,
 * and the order of the calls is decided by their callers. */
#ifndef HAL_STM32_DRIVERS_H
#define HAL_STM32_DRIVERS_H

#include "board.h"

#define CONSOLE_BAUD 38400

void clock_enable_gate(uint32_t gate);
void clock_start(enum clock_source source);
void clock_bypass_hse(void);
int clock_is_ready(enum clock_source source);
void clock_stop_pll(void);
/* The PLL must be off. */
void clock_configure_pll(const struct pll_plan *pll);
void clock_select(enum clock_source source);
int clock_is_selected(enum clock_source source);
/* The AHB's divisor is 1 or 2, an APB's a power of two up to 16. */
void clock_divide(unsigned ahb, unsigned apb1, unsigned apb2);
/* Returns once the RNG has its 48 MHz. */
void clock_feed_rng(void);

/* Also turns on prefetch, and the caches where there are any. */
void flash_set_wait_states(unsigned count);
unsigned flash_get_wait_states(void);

/* Called only for a board that asks for them. */
void power_set_boost(int boost);
void power_validate_vddio2(void);

/* Gives a pin of the console's port to its UART. */
void console_connect_pin(unsigned pin);
/* Starts or restarts the UART at 8N1, for this clock on its bus. */
void console_start(uint32_t bus_hz);
int console_has_room(void);
int console_is_idle(void);
void console_put(uint8_t byte);

/* Each error bit stays set from its cause until random_clear_errors(). */
enum { RANDOM_READY = 1 << 0, RANDOM_CLOCK_ERROR = 1 << 5, RANDOM_SEED_ERROR = 1 << 6 };

void random_start(void);
void random_stop(void);
void random_clear_errors(void);
uint32_t random_status(void);
uint32_t random_read(void);

/* The register code of an APB's divisor, which all families share. */
static inline uint32_t apb_code(unsigned divisor) {
    return divisor == 1 ? 0 : 3 + __builtin_ctz(divisor);
}

#endif
