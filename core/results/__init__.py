"""The frozen, picklable results of the workflows."""
