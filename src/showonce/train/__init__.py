"""Training a private planner. Torch is imported only once the data has been checked and a model is due."""
