"""From this month's scores to the people to contact and a control group."""
