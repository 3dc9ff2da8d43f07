/* The program's address space. A page is supplied, full of zeros, when it is first used. */
#include <linux/mman.h>

#include "kernel.h"

#define TOP_TABLE 0x1000
#define TOP_SHIFT 39
#define PRESENT UINT64_C(1)
#define WRITABLE UINT64_C(2)
#define FOR_USER UINT64_C(4)
#define NOT_EXECUTABLE (UINT64_C(1) << 63)
#define ADDRESS_BITS UINT64_C(0x000FFFFFFFFFF000)
#define USER_END (UINT64_C(1) << 47)
#define MOST_REGIONS 2048

/* Where two overlap, the later one holds. */
static struct region {
    uint64_t start, end, rights;
} regions[MOST_REGIONS];
static unsigned region_count;

/* Each free page starts with the address of the next. */
static uint64_t free_pages, unused_pages = PAGES_ORIGIN;

static void forget_translations(void) {
    __asm__ volatile("mov %0, %%cr3" : : "r"((uint64_t)TOP_TABLE) : "memory");
}

void memory_set_up(void) {
    *(uint64_t *)PHYSICAL(TOP_TABLE) = 0;
    forget_translations();
}

static uint64_t new_page(void) {
    uint64_t page = free_pages;
    if (page != 0) {
        free_pages = *(uint64_t *)PHYSICAL(page);
    } else if (unused_pages < MEMORY_END) {
        page = unused_pages;
        unused_pages += PAGE;
    } else {
        give_up("the program has used all the memory: bytes ", MEMORY_END - PAGES_ORIGIN);
    }
    clear_words(PHYSICAL(page), PAGE / 8);
    return page;
}

static uint64_t entry_for(uint64_t page, uint64_t rights) {
    return page | FOR_USER | (rights ? PRESENT : 0) | (rights & PROT_WRITE ? WRITABLE : 0) |
           (rights & PROT_EXEC ? 0 : NOT_EXECUTABLE);
}

/* Applies a region to the pages in use under a table, each of whose entries spans 2^shift bytes. */
static void apply(const struct region *region, bool keep, uint64_t table, unsigned shift,
                  uint64_t origin) {
    uint64_t index = region->start > origin ? (region->start - origin) >> shift : 0;
    for (; index < 512 && origin + (index << shift) < region->end; index++) {
        uint64_t *entry = (uint64_t *)PHYSICAL(table) + index, page = *entry & ADDRESS_BITS;
        if (page == 0) {
            continue;
        }
        if (shift > 12) {
            apply(region, keep, page, shift - 9, origin + (index << shift));
        } else if (keep) {
            *entry = entry_for(page, region->rights);
        } else {
            *entry = 0;
            *(uint64_t *)PHYSICAL(page) = free_pages;
            free_pages = page;
        }
    }
}

void memory_set_rights(uint64_t start, uint64_t count, uint64_t rights, bool keep) {
    struct region region = {start / PAGE * PAGE, ROUND_UP(start + count, PAGE), rights};
    if (region.end > USER_END || region.end < region.start) {
        give_up("the program cannot have memory at ", start);
    }
    unsigned kept = 0;
    bool overlaps = false;
    for (unsigned index = 0; index < region_count; index++) {
        struct region old = regions[index];
        if (old.start < region.start || old.end > region.end) {
            overlaps |= old.start < region.end && old.end > region.start;
            regions[kept++] = old;
        }
    }
    if (kept == MOST_REGIONS) {
        give_up("the program has too many mappings: ", kept);
    }
    regions[kept] = region;
    region_count = kept + (rights != PROT_NONE || overlaps);
    apply(&region, keep, TOP_TABLE, TOP_SHIFT, 0);
    forget_translations();
}

uint64_t memory_reserve(uint64_t count) {
    static uint64_t next = UINT64_C(0x700000000000);
    uint64_t start = next;
    next += ROUND_UP(count, PAGE) + PAGE;
    return start;
}

bool memory_supply(uint64_t address) {
    const struct region *region = regions + region_count;
    do {
        if (region-- == regions) {
            return false;
        }
    } while (address < region->start || address >= region->end);
    if (region->rights == PROT_NONE) {
        return false;
    }
    uint64_t *table = PHYSICAL(TOP_TABLE);
    for (unsigned shift = TOP_SHIFT; shift > 12; shift -= 9) {
        uint64_t *entry = &table[address >> shift & 511];
        if (*entry == 0) {
            *entry = new_page() | FOR_USER | WRITABLE | PRESENT;
        }
        table = PHYSICAL(*entry & ADDRESS_BITS);
    }
    table[address >> 12 & 511] = entry_for(new_page(), region->rights);
    return true;
}
