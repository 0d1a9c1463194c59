// From this amount on, finance must agree too.
fn is_large(item) {
    item.fields.amount >= 5000
}
