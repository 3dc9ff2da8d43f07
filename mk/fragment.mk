# A makefile of its own, which mk/schemes.mk runs to learn what a scheme's pqm4 fragment means.
# It prints the compiler flags that FRAGMENT gives its goal, elf/NAME_KIND.elf.

CPPFLAGS :=
CFLAGS :=
include $(FRAGMENT)

.PHONY: FORCE
elf/%.elf: FORCE
	@:$(info $(CPPFLAGS) $(CFLAGS))
