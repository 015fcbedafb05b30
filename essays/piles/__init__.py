"""Essays written elsewhere: a teacher uploads them, a worker reads them, the teacher says whose they are."""
