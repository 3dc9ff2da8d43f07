/* The first ATA disk, by programmed input and output with 28-bit sector numbers. */
#include "kernel.h"

enum port { DATA = 0x1F0, COUNT = 0x1F2, LOW, MIDDLE, HIGH, DEVICE, COMMAND, STATUS = COMMAND };
enum command { READ_SECTORS = 0x20, WRITE_SECTORS = 0x30 };
#define BUSY 0x80
#define BY_SECTOR_NUMBER 0xE0
#define MOST_SECTORS 256

static void put(uint16_t port, uint8_t value) {
    __asm__ volatile("outb %0, %1" : : "a"(value), "d"(port));
}

static void wait_until_ready(void) {
    uint8_t status;
    do {
        __asm__ volatile("inb %1, %0" : "=a"(status) : "d"((uint16_t)STATUS));
    } while (status & BUSY);
}

static void transfer(enum command command, uint64_t sector, const void *bytes, uint64_t count) {
    uint64_t sectors = ROUND_UP(count, SECTOR) / SECTOR;
    for (uint64_t done = 0; done < sectors; done++, sector++) {
        if (done % MOST_SECTORS == 0) {
            put(DEVICE, BY_SECTOR_NUMBER | sector >> 24);
            put(COUNT, sectors - done < MOST_SECTORS ? sectors - done : 0);
            put(LOW, sector);
            put(MIDDLE, sector >> 8);
            put(HIGH, sector >> 16);
            put(COMMAND, command);
            wait_until_ready();
        }
        uint64_t words = SECTOR / 4;
        if (command == READ_SECTORS) {
            __asm__ volatile("rep insl" : "+D"(bytes), "+c"(words) : "d"(DATA) : "memory");
        } else {
            __asm__ volatile("rep outsl" : "+S"(bytes), "+c"(words) : "d"(DATA) : "memory");
        }
        wait_until_ready();
    }
}

void disk_read(uint64_t sector, void *to, uint64_t count) {
    transfer(READ_SECTORS, sector, to, count);
}

void disk_write(uint64_t sector, const void *from, uint64_t count) {
    transfer(WRITE_SECTORS, sector, from, count);
}
