fn measure(item) { item.text.len() }
