//! Typed, checked data tables. It knows nothing of the game.
