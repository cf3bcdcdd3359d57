"""An agent harness on a virtual clock: Scenario in, Trace out. Plain Python, no Django."""
