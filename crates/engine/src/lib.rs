//! A GPU-free 2D game engine skeleton with the same ticks on every machine.
