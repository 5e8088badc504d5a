"""Ways to run and drive the app, shared by the tests, the benchmarks and the scripts."""
