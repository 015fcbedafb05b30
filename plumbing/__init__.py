"""How the packages are imported: their front doors, and the paths of earlier releases."""
