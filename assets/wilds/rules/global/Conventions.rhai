// No text for translation is blank, in any language, and an icon's name says what it is of.

for each in tables() {
    let texts = each.columns.filter(|column| column.is_text);
    for column in texts {
        for row in each.having(column.name, "") {
            error(row, column.name, "this text is blank");
        }
    }
}

for form in table("Monster").rows {
    if !form.icon.starts_with("portrait-") {
        warning(form, "icon", "the name of a creature's icon starts with portrait-");
    }
}
