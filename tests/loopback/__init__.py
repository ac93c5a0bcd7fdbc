"""An imitation of Discord on 127.0.0.1, and the real bot run against it. For tests and benchmarks."""
