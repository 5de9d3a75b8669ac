//! A fast 2D canvas for games that needs no GPU.
