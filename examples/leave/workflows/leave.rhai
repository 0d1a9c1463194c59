// Both days count; weekends and the holidays in routeslip.toml do not.
fn count_days(item) {
    if item.fields.last_day < item.fields.first_day {
        refuse("The last day is before the first day.");
    }
    let days = business_days(item.fields.first_day, item.fields.last_day);
    if days == 0 {
        refuse("These days are free anyway, so you need no leave.");
    }
    set("days", days);
}

fn has_no_manager(item) {
    person(item.submitter)?.manager == ()
}
