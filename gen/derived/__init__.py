"""The files that follow from the contracts and the declarations alone."""
