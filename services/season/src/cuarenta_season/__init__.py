"""Projects Cuarenta's ended matches into standings."""
