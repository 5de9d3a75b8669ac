//! Deterministic 2D arcade physics: bodies that do not rotate and a character mover.
