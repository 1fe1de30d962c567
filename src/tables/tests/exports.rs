//! Sides, text for translation, and folders of sources.

use serde_json::json;

use super::{Choices, Export, Loaded, Side};

const DATA: &str = ":table T|Things
    :field|id|name|name|m.x|m.y|odds[]|#
    :type|int|string (text=Ui, namespace=N)||int|int|int
    :target||c||s|s|s
    :variant|||ko
    |1|Rat|쥐|2|3|4|secret
    ||||||5
    |2|\\-||6|7
    :table Loot(side=s)
    :field|id|lines
    :type|string|string[] (text)
    |gold|a;b
    :table Loot_Hard
    :field|id
    :type|string
    |gem
    == tables.toml
    row_sets = '(?<table>.+)(?<set>_Hard)' # kept";

fn reload(export: &Export) -> Loaded {
    let sources = export.sources().unwrap().into_iter();
    let contents: Vec<_> =
        sources.map(|(path, text)| (path.display().to_string(), text.into())).collect();
    Loaded::from_bytes(&contents, &Choices::default())
}

#[test]
fn one_side_gets_neither_the_entities_nor_the_columns_of_the_other() {
    let loaded = Loaded::new(DATA);
    let client = json!({"T": [{"id": 1, "name": "Rat"}, {"id": 2, "name": "-"}]});
    let server = json!({
        "Loot": [{"id": "gold", "lines": ["a", "b"]}],
        "Loot_Hard": [{"id": "gem", "lines": null}],
        "T": [
            {"id": 1, "m": {"x": 2, "y": 3}, "odds": [4, 5]},
            {"id": 2, "m": {"x": 6, "y": 7}, "odds": []},
        ],
    });
    for (side, expected) in [(Side::Client, client), (Side::Server, server)] {
        let export = loaded.export(side);
        assert_eq!(export.json(), expected);
        assert_eq!(reload(&export).json(), expected);
        assert!(!export.sources().unwrap()[0].1.contains("secret"));
    }
}

#[test]
fn text_is_collected_by_group_with_every_variant() {
    let loaded = Loaded::new(DATA);
    let row = |id, namespace, text| json!({"id": id, "namespace": namespace, "text": text});
    let ui =
        [row("T.1.name", "N", "Rat"), row("T.1.name.ko", "N", "쥐"), row("T.2.name", "N", "-")];
    let loot = [row("Loot.gold.lines", "", "a"), row("Loot.gold.lines#2", "", "b")];
    for (side, expected) in
        [(Side::Both, json!({"Loot": loot, "Ui": ui})), (Side::Client, json!({"Ui": ui}))]
    {
        let export = Export { is_text_only: true, ..loaded.export(side) };
        assert_eq!(export.json(), expected);
        assert_eq!(reload(&export).json(), expected);
    }
}

#[test]
fn exported_settings_gain_a_version_and_keep_their_comments() {
    let loaded = Loaded::new(&format!("{DATA}\nsources = ['T.tsv']"));
    let sources = loaded.export(Side::Both).sources().unwrap();
    let settings =
        "version = 1\nrow_sets = '(?<table>.+)(?<set>_Hard)' # kept\nsources = [\".\"]\n";
    assert_eq!(sources[1], ("tables.toml".into(), settings.to_owned()));
    assert_eq!(sources[0].1.as_bytes(), super::split_files(DATA)[0].1);
}
