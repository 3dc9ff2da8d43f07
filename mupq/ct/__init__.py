"""The checks of `pqcortex ct`. docs/security.md says what each one proves."""
