//! What the rules of the stages `tables` and `global` can call to read the data.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString, Map};

use super::values::{Record, Table, key_texts, unknown};
use super::view::View;
use crate::tables::name::pascal;
use crate::tables::value::SELECTOR;

pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub(super) fn register(engine: &mut Engine, view: &Rc<View>) {
    register_lookups(engine, view);
    engine
        .register_type_with_name::<Table>("table")
        .register_get("name", |it: &mut Table| it.rows.name.written().to_owned())
        .register_get("rows", |it: &mut Table| it.pick(0..it.rows.nodes.len()))
        .register_get("columns", |it: &mut Table| it.columns())
        .register_get("len", |it: &mut Table| it.rows.nodes.len() as i64)
        .register_fn("len", |it: &mut Table| it.rows.nodes.len() as i64)
        .register_fn("find", |it: &mut Table, key: Dynamic| it.find(&key_texts(&key)))
        .register_fn("having", |it: &mut Table, field: &str, value: Dynamic| -> Outcome<Array> {
            Ok(it.having(field, &value)?)
        });
    engine
        .register_type_with_name::<Record>("row")
        .register_indexer_get(|it: &mut Record, field: &str| -> Outcome<Dynamic> {
            Ok(it.get(field)?)
        })
        .register_fn("variant", |it: &mut Record| -> Outcome<Dynamic> {
            Ok(it.get(SELECTOR.written())?)
        });
    // A reference gives its row, which must still read and compare as the key that was written.
    for name in ["key", "to_string", "to_debug"] {
        engine.register_fn(name, |it: &mut Record| it.key().join(","));
    }
    for (operator, wanted) in [("==", true), ("!=", false)] {
        let has_key = move |row: &Record, key: String| (row.key() == [key]) == wanted;
        engine
            .register_fn(operator, move |a: Record, b: Record| a.is_same(&b) == wanted)
            .register_fn(operator, move |a: Record, b: ImmutableString| has_key(&a, b.into()))
            .register_fn(operator, move |a: ImmutableString, b: Record| has_key(&b, a.into()))
            .register_fn(operator, move |a: Record, b: i64| has_key(&a, b.to_string()))
            .register_fn(operator, move |a: i64, b: Record| has_key(&b, a.to_string()));
    }
}

fn register_lookups(engine: &mut Engine, view: &Rc<View>) {
    let own = view.clone();
    engine.register_fn("table", move |name: &str| -> Outcome<Table> {
        let known = own.database.model.tables.values().map(|it| it.name.written());
        let rows = own.table(name).ok_or_else(|| unknown("there is no table", name, known))?;
        Ok(Table { view: own.clone(), rows })
    });
    let own = view.clone();
    engine.register_fn("tables", move || -> Array {
        let all = own.database.model.tables.keys().filter_map(|name| own.table(name));
        all.map(|rows| Dynamic::from(Table { view: own.clone(), rows })).collect()
    });
    let own = view.clone();
    engine.register_fn("constants", move |name: &str| -> Outcome<Record> {
        let known = own.database.model.constants.values().map(|it| it.name.written());
        let rows =
            own.constants(name).ok_or_else(|| unknown("there is no constant set", name, known))?;
        Ok(Table { view: own.clone(), rows }.row(0))
    });
    let own = view.clone();
    engine.register_fn("labels", move |name: &str| -> Outcome<Map> {
        let enums = &own.database.model.enums;
        let known = enums.values().map(|it| it.name.written());
        let found =
            enums.get(&pascal(name)).ok_or_else(|| unknown("there is no enum", name, known))?;
        Ok(found
            .numbers
            .iter()
            .map(|(label, &number)| (label.into(), i64::from(number).into()))
            .collect())
    });
}
