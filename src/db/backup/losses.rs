//! What going back to a backup would change for each member.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;

use super::archive::Reader;

/// Each table of entries, with what tells one from another in any release. Ids are used again after a restore.
const ENTRIES: [(&str, [&str; 2]); 6] = [
    ("meal_logs", ["id", "logged_at"]),
    ("removals", ["id", "removed_at"]),
    ("measurements", ["id", "logged_at"]),
    ("training_sets", ["id", "performed_at"]),
    ("notes", ["id", "text"]),
    ("targets", ["name", "from_date"]),
];

#[derive(Default)]
struct Member {
    name: String,
    entries: HashSet<u64>,
}

/// By the moment at which each was added.
fn members_of(path: &Path) -> Result<BTreeMap<String, Member>> {
    let mut reader = Reader::open(path)?;
    let mut members = HashMap::<String, (String, Member)>::new();
    while let Some(section) = reader.next_section()? {
        let key = ENTRIES.iter().find(|(table, _)| *table == section.table).map(|(_, key)| key);
        while let Some(row) = reader.next_row()? {
            if key.is_none() && section.table != "users" {
                continue;
            }
            let cells: Vec<&str> = std::str::from_utf8(row)?.trim_end_matches('\n').split('\t').collect();
            let cell = |name: &str| {
                let place = section.columns.iter().position(|column| column == name);
                place.and_then(|place| cells.get(place).copied()).unwrap_or_default()
            };
            let Some(key) = key else {
                let member = Member { name: cell("username").into(), ..Member::default() };
                members.insert(cell("id").into(), (cell("created_at").into(), member));
                continue;
            };
            let mut hasher = DefaultHasher::new();
            (&section.table, key.map(cell)).hash(&mut hasher);
            members.get_mut(cell("user_id")).map(|(_, member)| member.entries.insert(hasher.finish()));
        }
    }
    Ok(members.into_values().collect())
}

/// A sentence for each member who loses entries, goes or comes back.
pub fn between(present: &Path, earlier: &Path) -> Result<Vec<String>> {
    let (present, earlier) = (members_of(present)?, members_of(earlier)?);
    let lost = present.iter().filter_map(|(moment, Member { name, entries })| match earlier.get(moment) {
        None => Some(format!("{name} is not in that backup, and loses their whole diary.")),
        Some(then) => match entries.difference(&then.entries).count() {
            0 => None,
            count => Some(format!("{name} loses {count} {}.", if count == 1 { "entry" } else { "entries" })),
        },
    });
    let back = earlier.iter().filter(|(moment, _)| !present.contains_key(*moment));
    Ok(lost.chain(back.map(|(_, member)| format!("{} is not a member now, and comes back.", member.name))).collect())
}
