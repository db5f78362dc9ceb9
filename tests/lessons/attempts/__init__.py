"""Right and wrong code for each Task, as learners write it. See test_tasks.py."""
