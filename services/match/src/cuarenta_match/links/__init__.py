"""Match's end of the links: players' commands come in, and views and updates go out."""
