//! The tables as plain types, and the rules that their notation cannot say.

pub(crate) mod text;
