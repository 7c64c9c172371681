"""The main job: its steps, what they read and write, and running it on either engine."""
