# pqm4's naming rule. A plain folder has no metadata, so its name tells what it needs.

# These folders are for other machines, or for other runtimes than ours.
foreign_names := avx sse vec aarch64

# $(call needs_by_name,IMPL,FOLDER): a folder that is named after an extension needs that one, and
# PQClean's aesni needs avx2. Any other neon* is for AArch64. m4*, and any other folder that holds
# assembly, is for the Cortex-M4. The rest is portable.
needs_by_name = $(strip $(or $(call needs_of_extension,$(patsubst aesni,avx2,$1)), \
    $(if $(filter neon%,$1),aarch64 neon), \
    $(if $(filter m4%,$1)$(filter-out %.c,$(call sources_in,$2)),thumb2 dsp fpu)))
