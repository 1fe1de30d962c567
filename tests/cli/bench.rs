use crate::sandbox::*;

#[test]
fn json_has_a_result_for_each_scene_and_size() {
    let report = Sandbox::new()
        .run("bench room.cub --scene classic --size 64x48 --size 33x9 --frames 9 --json")
        .succeeds()
        .json();
    assert!(
        ["name", "backend", "driver", "type"]
            .iter()
            .all(|field| report["adapter"][field].is_string())
    );
    let results = report["results"].as_array().unwrap();
    let labels: Vec<String> = results
        .iter()
        .map(|result| format!("{} {}x{}", result["scene"], result["width"], result["height"]))
        .collect();
    assert_eq!(
        labels,
        ["\"classic\" 64x48", "\"classic\" 33x9", "\"room.cub\" 64x48", "\"room.cub\" 33x9"]
    );
    for result in results {
        let [min, median, p99] =
            ["min", "median", "p99"].map(|field| result["frame_ms"][field].as_f64().unwrap());
        assert!(0.0 < min && min <= median && median <= p99);
        assert!(
            result["fill_ms"].as_f64() > Some(0.0) && result["baseline_ms"].as_f64() > Some(0.0)
        );
        assert!(result["pass_ms"].is_object() && result["filter"] == "nearest");
    }
}

#[test]
fn the_table_defaults_to_the_classic_scene() {
    let table = Sandbox::new().run("bench --size 64x48 --frames 1").succeeds().stdout;
    assert!(
        table.lines().last().unwrap().split_whitespace().take(2).eq(["classic", "64x48"]),
        "{table}"
    );
}
