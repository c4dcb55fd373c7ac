"""The engine plays seeded games in bulk."""
