"""Training a private planner. Only the modules that hold a model import torch, and only once they are used."""
