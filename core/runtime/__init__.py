"""Progress, threads, random streams, the output transaction and the worker process."""
