#include "controller.h"

#include "stm32/stm32.h"

#define FLASH_ACR REGISTER(0x40022000)
#define FLASH_KEYR REGISTER(0x40022008)
#define FLASH_SR REGISTER(0x40022010)
#define FLASH_CR REGISTER(0x40022014)
#define FLASH_OPTR REGISTER(0x40022020)

#define ACR_ICEN (1u << 9)
#define ACR_DCEN (1u << 10)
#define ACR_ICRST (1u << 11)
#define ACR_DCRST (1u << 12)
#define KEY1 0x45670123u
#define KEY2 0xCDEF89ABu
#define SR_BSY (1u << 16)
#define CR_PG (1u << 0)
#define CR_PER (1u << 1)
#define CR_PNB_SHIFT 3
#define CR_PNB (0xFFu << CR_PNB_SHIFT)
#define CR_BKER (1u << 11)
#define CR_STRT (1u << 16)
#define CR_LOCK (1u << 31)
#define OPTR_BFB2 (1u << 20)
#define OPTR_DBANK (1u << 22)

#define CR_OPERATION (CR_PG | CR_PER | CR_PNB | CR_BKER)
#define PAGES_IN_BANK 256

/* The longest operation, an erase, takes about 22 ms. */
#define LONGEST_WAIT_MS 250

/* A cause comes before the flags that it may raise in turn. */
static const struct {
    uint32_t flag;
    const char *meaning;
} errors[] = {
    {1u << 4, "the page is write-protected (WRPERR)"},
    {1u << 3, "the double word was not erased (PROGERR)"},
    {1u << 5, "the double word is not aligned (PGAERR)"},
    {1u << 6, "a store was not of a whole word (SIZERR)"},
    {1u << 7, "the programming sequence was wrong (PGSERR)"},
    {1u << 1, "the operation failed (OPERR)"},
};

/* Those above, and MISERR, FASTERR, RDERR and OPTVERR, which a flasher may have left. */
#define SR_ERRORS 0xC3FAu

static uint32_t running_acr;

static void finish_stores(void) {
    __asm__ volatile("dsb" : : : "memory");
}

static const char *wait_until_idle(void) {
    uint64_t deadline = hal_get_time() + hal_get_clock_hz() / 1000 * LONGEST_WAIT_MS;
    while (FLASH_SR & SR_BSY) {
        /* The core may have been held up since the poll, so only a later one can convict. */
        if (hal_get_time() > deadline && (FLASH_SR & SR_BSY)) {
            return "timed out waiting for BSY to clear";
        }
    }
    return NULL;
}

static const char *finish_operation(void) {
    finish_stores();
    const char *timeout = wait_until_idle();
    if (timeout != NULL) {
        return timeout;
    }
    FLASH_CR &= ~CR_OPERATION;
    uint32_t status = FLASH_SR;
    for (size_t i = 0; status & SR_ERRORS && i < sizeof errors / sizeof *errors; i++) {
        if (status & errors[i].flag) {
            return errors[i].meaning;
        }
    }
    return NULL;
}

size_t flash_controller_page_bytes(void) {
    return FLASH_OPTR & OPTR_DBANK ? 4096 : 8192;
}

const char *flash_controller_begin(void) {
    protection_allow_flash_writes(1);

    /* With the caches off, a read-back sees the cells. */
    running_acr = FLASH_ACR;
    FLASH_ACR = running_acr & ~(ACR_ICEN | ACR_DCEN);

    /* BKER names a physical bank, so with the two swapped an erase could hit the image. */
    if (FLASH_OPTR & OPTR_BFB2) {
        return "the banks may be swapped; clear the option bit BFB2";
    }
    const char *timeout = wait_until_idle();
    if (timeout != NULL) {
        return timeout;
    }
    if (FLASH_CR & CR_LOCK) {
        FLASH_KEYR = KEY1;
        FLASH_KEYR = KEY2;
    }
    if (FLASH_CR & CR_LOCK) {
        return "the controller stays locked; reset the board";
    }
    FLASH_SR = SR_ERRORS;
    FLASH_CR &= ~CR_OPERATION;
    return NULL;
}

void flash_controller_end(void) {
    /* A store to CR stalls the bus for as long as the controller is busy. */
    if (!(FLASH_SR & SR_BSY) && !(FLASH_CR & CR_LOCK)) {
        FLASH_CR |= CR_LOCK;
    }
    uint32_t caches_off = running_acr & ~(ACR_ICEN | ACR_DCEN);
    FLASH_ACR = caches_off | ACR_ICRST | ACR_DCRST;
    FLASH_ACR = caches_off;
    FLASH_ACR = running_acr;
    protection_allow_flash_writes(0);
    finish_stores();
}

const char *flash_controller_erase(uintptr_t page) {
    /* With one bank there are only 256 pages, so BKER stays clear, as it must. */
    uint32_t number = (page - (uintptr_t)link_code_start) / flash_controller_page_bytes();
    uint32_t bank = number >= PAGES_IN_BANK ? CR_BKER : 0;

    FLASH_CR |= CR_PER | bank | number % PAGES_IN_BANK << CR_PNB_SHIFT;
    FLASH_CR |= CR_STRT;
    return finish_operation();
}

const char *flash_controller_program(uintptr_t address, const uint32_t words[2]) {
    volatile uint32_t *cells = (uint32_t *)address;

    FLASH_CR |= CR_PG;
    finish_stores();
    cells[0] = words[0];
    finish_stores();
    cells[1] = words[1];
    const char *problem = finish_operation();
    /* One branch for the whole unit, which tells nothing of a secret that was stored well. */
    if (problem == NULL && ((cells[0] ^ words[0]) | (cells[1] ^ words[1])) != 0) {
        problem = "it reads back wrong";
    }
    return problem;
}
