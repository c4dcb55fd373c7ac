"""The controller that the console, full-screen and browser games share, and their history."""
