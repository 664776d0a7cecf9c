//! Numbers with a decimal point or a decimal comma, and the other mark between thousands.

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// The text's value if its decimals follow this mark, with the other mark or a space only between thousands.
    pub fn read(self, text: &str) -> Option<f64> {
        let (point, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let is_gap = |letter: char| letter == other || letter.is_whitespace() || letter == '\'' || letter == '’';
        let (whole, decimals) = text.split_once(point).unwrap_or((text, ""));
        if !text.bytes().any(|byte| byte.is_ascii_digit()) || decimals.contains(is_gap) {
            return None;
        } else if !whole.contains(is_gap) && (self == Self::Point || whole == text) {
            return text.parse().ok();
        }
        let groups: Vec<&str> = whole.trim_start_matches(['-', '+']).split(is_gap).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        (groups.len() == 1 || is_grouped).then(|| format!("{}.{decimals}", whole.replace(is_gap, "")).parse().ok())?
    }
}
