//! A game loop with exact steppers, checked states and a ledger of every nanosecond.
