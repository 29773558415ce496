"""The kernels. A family is a folder with a contracts.py; a recipe.py writes its files."""
