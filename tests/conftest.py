import numpy  # noqa: F401  Hypothesis trips over it while the solver's thread is importing it
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
