# A makefile of its own, which mk/schemes.mk runs to learn what a scheme's pqm4 fragments mean.
# It prints the compiler flags that FRAGMENTS give its goal, elf/NAME_KIND.elf.

CPPFLAGS :=
CFLAGS :=
include $(FRAGMENTS)

.PHONY: FORCE
elf/%.elf: FORCE
	@:$(info $(CPPFLAGS) $(CFLAGS))
