"""The benchmarks. Each module has a `measure` that yields figures."""
