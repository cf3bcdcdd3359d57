"""Many runs of one setup, each with its own seed, and what they add up to."""
