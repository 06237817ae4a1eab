"""From the difference between two states to a program.

1. `records` finds which record of the source was copied.
2. `ways` lists how that record can explain each new value, from the pieces that `cuts` offers.
3. `choosing` keeps those that fit every example, and believes the simplest.
4. `rows` and `filing` write the steps.
"""
