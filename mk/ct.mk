# The programs of `pqcortex ct`: harness/ct/NAME.c gives ID/NAME.elf, linked with the library that
# is measured. A program gets rules only when it is a goal.

ct_programs := $(call stems,$(wildcard harness/ct/*.c))

# $(call ct_program,ID,NAME)
ct_program = \
    $(eval $1.compile_ct = $$($1.compile_program) -DCT_KEM=$(if $(filter crypto_kem,$($1.type)),1,0)) \
    $(call add_images,$1,$1,ct/$2,harness/ct/,$2.c,compile_ct)

$(foreach id,$(BUILDABLE),$(foreach name,$(ct_programs), \
    $(if $(filter $(id)/$(name).elf,$(MAKECMDGOALS)),$(call ct_program,$(id),$(name)))))
