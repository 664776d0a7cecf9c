//! Samsung Health's titles and codes.

/// Some versions write a file's type before each title.
const PREFIXES: [&str; 4] = [
    "com samsung health weight ",
    "com samsung health nutrition ",
    "com samsung health water intake ",
    "com samsung shealth step daily trend ",
];
const TITLES: [(&str, &str); 2] =
    [("monosaturated fat", "monounsaturated fat"), ("polysaturated fat", "polyunsaturated fat")];
pub const MEALS: [(&str, &str); 6] = [
    ("100001", "Breakfast"),
    ("100002", "Lunch"),
    ("100003", "Dinner"),
    ("100004", "Morning snack"),
    ("100005", "Afternoon snack"),
    ("100006", "Evening snack"),
];

pub fn shorten(titles: &mut [String]) {
    for title in titles {
        let short = PREFIXES.iter().find_map(|prefix| title.strip_prefix(prefix)).unwrap_or(title);
        *title = TITLES.iter().find(|(own, _)| *own == short).map_or(short, |(_, plain)| plain).to_owned();
    }
}
