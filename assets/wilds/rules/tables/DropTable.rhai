// At most one find comes in an hour, so the rates share 10000 between them.

for row in rows {
    let total = 0;
    for drop in row.drops {
        total += drop.rate;
    }
    if total > 10000 {
        error(row, "drops[0].rate", `the rates add up to ${total}, which is more than 10000`);
    }
}
