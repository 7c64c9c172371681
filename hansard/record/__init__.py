"""The vocabulary that every other package shares. It imports nothing of ours."""
