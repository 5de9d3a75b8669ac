//! Clocks, exact rates, a frame limiter, timestamp smoothing and frame statistics.
