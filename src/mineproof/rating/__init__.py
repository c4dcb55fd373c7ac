"""How hard a layout is: the clicks that it takes, and the logic that it needs."""
