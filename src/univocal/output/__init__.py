"""One renderer a format. Each turns results into text and nothing else."""
