"""L1 vs L2: two ways to measure, and what each makes of the same points."""
