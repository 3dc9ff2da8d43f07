# The STM32L4R5's banks of RAM: first address and end.
RAM_BANKS := sram1 sram2 sram3
sram1.range := 0x20000000 0x20030000
sram2.range := 0x20030000 0x20040000
sram3.range := 0x20040000 0x200A0000
