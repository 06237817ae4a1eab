"""What words mean: similarity, splitting requests, and matching them to options."""
