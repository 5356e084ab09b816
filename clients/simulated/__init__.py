"""Simulated pupils, for rehearsals, tests and benchmarks."""
