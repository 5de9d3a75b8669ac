//! Keys, pointer and touch latched per tick, and input scripts.
