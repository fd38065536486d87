"""The Python side of a run. It knows nothing of journeys or memory: it calls a function, and asks for the rest."""
