"""Looking back: the class report, a pupil's progress and the gradebook."""
