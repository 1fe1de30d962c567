//! Typed names for the texts that only the Wilds show. Their rows are in `assets/wilds`.

texts! {
    WildsText:

    // The names of what the rules define.
    Shards = "wilds_shards" "species",

    // The HUD and its messages.

    // The camp's screens.
}
