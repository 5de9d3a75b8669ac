//! Buttons, choices, sliders and a performance panel for evenstep games.
