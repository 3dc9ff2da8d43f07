# The banks of RAM of the STM32F407 and F415: first address and end.
RAM_BANKS := sram1 sram2 ccm
sram1.range := 0x20000000 0x2001C000
sram2.range := 0x2001C000 0x20020000
ccm.range := 0x10000000 0x10010000
