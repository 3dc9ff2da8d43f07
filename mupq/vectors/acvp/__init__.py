"""Running the test files of ACVP, which is NIST's protocol for validating algorithms."""
