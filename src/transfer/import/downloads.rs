//! The few files of use in a download of everything. The rest can be gigabytes of heart rates, and is never opened.

use super::titles::is_one_of;

const FITBIT_SERIES: &str = "steps|weight|body_fat";
const SAMSUNG_TYPES: &str = "health.weight|health.nutrition|health.water_intake|shealth.step_daily_trend";
const YAZIO_FILES: &str = "days.json|products.json|weight.json";

/// By its path in a folder or zip.
pub fn is_of_use(path: &str) -> bool {
    let lower = path.to_lowercase();
    let parts: Vec<&str> = lower.split(['/', '\\']).collect();
    let Some((name, folders)) = parts.split_last() else { return false };
    // Without its ending, and the date or number that a series is split by.
    let stem = name.trim_end_matches(".csv").trim_end_matches(|letter: char| !letter.is_alphabetic());
    let service =
        folders.iter().skip_while(|folder| !folder.starts_with("takeout")).find(|it| !it.starts_with("takeout"));
    if let Some(kind) = stem.strip_prefix("com.samsung.") {
        is_one_of(kind, SAMSUNG_TYPES)
    } else if folders.iter().any(|folder| folder.ends_with("_googledata")) {
        is_one_of(stem, FITBIT_SERIES)
    } else if let Some(service) = service {
        // Google Fit has a file for each day, named by its date, beside the one with every day.
        !is_one_of(service, "fitbit|google health") && !stem.is_empty() && !name.ends_with(".json")
    } else {
        !name.ends_with(".json") || is_one_of(name, YAZIO_FILES)
    }
}
