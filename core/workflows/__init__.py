"""One whole job per file, from input files to output files."""
