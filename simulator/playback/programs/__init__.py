"""Steps, captions and the verdict for a run that a program drove in a world."""
