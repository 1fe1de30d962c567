//! The real Tiled, with a script in place of a person's hand.

use std::process::Command;

use crate::sandbox::*;

/// What a script has besides Tiled's own interface. It runs once, on the first map that opens.
const HAND: &str = r#"
function layer(map, name) {
    return [...Array(map.layerCount).keys()].map(at => map.layerAt(at)).find(it => it.name == name);
}
function tile(map, tileset, meaning) {
    return map.tilesets.find(it => it.name == tileset).tiles.find(it => it.property("meaning") == meaning);
}
function paint(map, name, tileset, meaning, x, y, flags = 0) {
    const edit = layer(map, name).edit();
    edit.setTile(x, y, tile(map, tileset, meaning), flags);
    edit.apply();
}
let hasBegun = false;
tiled.assetOpened.connect(map => {
    if (hasBegun) return;
    hasBegun = true;
    Qt.callLater(() => {
        let outcome = "done";
        try { act(map); } catch (fault) { outcome = String(fault); }
        const file = new TextFile("outcome.txt", TextFile.WriteOnly);
        file.write(outcome);
        file.commit();
        for (const asset of tiled.openAssets) tiled.close(asset);
        tiled.trigger("Quit");
    });
});
"#;

impl Sandbox {
    /// Runs a command that starts Tiled, which does `actions` to `map` and quits.
    pub fn with_hand(&self, mut command: Command, actions: &str) {
        let _ = std::fs::remove_dir_all(self.path("home"));
        self.write("outcome.txt", "Tiled opened no map");
        self.write(
            "home/tiled/extensions/hand.js",
            format!("function act(map) {{ {actions} }}{HAND}"),
        );
        // It would ask its website for news.
        self.write(
            "home/mapeditor.org/tiled.conf",
            "[Install]\nCheckForUpdates=false\nDisplayNews=false",
        );
        // It would hand its file to any other Tiled that it found through the temporary folder.
        for name in ["TMPDIR", "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(name, self.path("home"));
        }
        command.env("QT_QPA_PLATFORM", "offscreen");
        Run::of(command).succeeds();
        assert_eq!(self.read("outcome.txt"), "done");
    }

    pub fn in_tiled(&self, file: &str, actions: &str) {
        let mut command = self.program("tiled");
        command.arg(file);
        self.with_hand(command, actions);
    }
}
