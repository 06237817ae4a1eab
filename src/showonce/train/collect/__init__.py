"""Self-experience: a planner's examples, from episodes that succeeded. Nothing here needs torch."""
