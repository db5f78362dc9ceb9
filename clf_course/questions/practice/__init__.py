"""A file a lesson: functions from a seeded random.Random to a fresh question."""
