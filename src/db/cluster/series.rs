//! The names of automatic backups, and which of them are worth keeping.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use chrono::NaiveDateTime;

use super::layout::entries_starting;

const PREFIX: &str = "diary-";
const MOMENT: &str = "%Y-%m-%dT%H%M%SZ";
const UPGRADE: &str = "-before-upgrade";
const RESTORE: &str = "-before-restore";

/// The newest of each period is kept, for this many periods. Only periods that have a backup count, so that a long
/// absence deletes nothing.
const PERIODS: [(&str, usize); 4] = [(MOMENT, 3), ("%F", 7), ("%G-%V", 5), ("%Y-%m", 24)];
const UPGRADES_KEPT: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Writes nothing if nothing has changed.
    Routine,
    Upgrade,
    /// It may be the only copy of some entries, so it is never deleted unasked.
    Restore,
}

#[derive(Clone)]
pub struct Backup {
    pub path: PathBuf,
    /// In UTC.
    pub made: NaiveDateTime,
    pub tag: String,
    /// Gives the order, since a clock can be wrong. Those of 0.2.0 have none, and count as 0.
    pub number: u64,
    pub occasion: Occasion,
}

pub fn file_name(made: NaiveDateTime, tag: &str, number: u64, occasion: Occasion) -> String {
    let ending = match occasion {
        Occasion::Routine => "",
        Occasion::Upgrade => UPGRADE,
        Occasion::Restore => RESTORE,
    };
    format!("{PREFIX}{}-{tag}-{number}{ending}.backup", made.format(MOMENT))
}

fn parsed(path: PathBuf) -> Option<Backup> {
    let name = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.strip_suffix(".backup")?;
    let (made, rest) = NaiveDateTime::parse_and_remainder(name, MOMENT).ok()?;
    let (rest, occasion) = [(UPGRADE, Occasion::Upgrade), (RESTORE, Occasion::Restore), ("", Occasion::Routine)]
        .into_iter()
        .find_map(|(ending, occasion)| Some((rest.strip_prefix('-')?.strip_suffix(ending)?, occasion)))?;
    let numbered = rest.split_once('-').and_then(|(tag, number)| Some((tag, number.parse().ok()?)));
    let (tag, number) = numbered.unwrap_or((rest, 0));
    Some(Backup { made, tag: tag.into(), number, occasion, path })
}

/// Of any diary, newest first.
pub fn in_folders<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Vec<Backup> {
    let files = folders.into_iter().flat_map(|folder| entries_starting(folder, PREFIX));
    let mut backups: Vec<Backup> = files.filter_map(parsed).collect();
    backups.sort_by_key(|backup| Reverse((backup.number, backup.made)));
    backups
}

pub fn surplus(newest_first: &[Backup]) -> impl Iterator<Item = &Backup> {
    let upgrades = newest_first.iter().filter(|backup| backup.occasion == Occasion::Upgrade).take(UPGRADES_KEPT);
    let mut kept: BTreeSet<&Path> = upgrades.map(|backup| backup.path.as_path()).collect();
    for (period, count) in PERIODS {
        let period_of = |backup: &Backup| backup.made.format(period).to_string();
        let periods = newest_first.chunk_by(|newer, older| period_of(newer) == period_of(older));
        kept.extend(periods.take(count).map(|backups| backups[0].path.as_path()));
    }
    newest_first
        .iter()
        .filter(move |backup| backup.occasion != Occasion::Restore && !kept.contains(backup.path.as_path()))
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;

    use super::*;

    #[test]
    fn three_years_of_backups_thin_to_days_weeks_and_months() {
        let start: NaiveDateTime = "2024-01-01T03:00:00".parse().unwrap();
        let mut series: Vec<Backup> = Vec::new();
        for step in 0..1096 * 2 {
            let occasion = if step == 5 { Occasion::Upgrade } else { Occasion::Routine };
            let name = file_name(start + TimeDelta::hours(12 * step), "ab12", step.unsigned_abs(), occasion);
            series.insert(0, parsed(name.into()).unwrap());
            let gone: Vec<PathBuf> = surplus(&series).map(|backup| backup.path.clone()).collect();
            series.retain(|backup| !gone.contains(&backup.path));
        }
        let days: Vec<String> = series.iter().map(|backup| backup.made.format("%y%m%d").to_string()).collect();
        assert_eq!(
            days[..14].join(" "),
            "261231 261231 261230 261229 261228 261227 261226 261225 261220 261213 261206 261130 261031 260930"
        );
        assert_eq!((days.len(), days[33..].join(" ")), (35, "250131 240103".into()));
    }
}
