//! A header's titles, in a form that ignores how they were punctuated.

use std::collections::HashMap;

use csv::StringRecord;

/// Lower-case words, so that "Weight (kg)" and "weight_kg" are both "weight kg".
pub fn title(written: &str) -> String {
    let lower = written.to_lowercase().replace(['µ', 'μ'], "u").replace('%', " percent ");
    lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A file's text, for a message.
pub fn quoted(text: &str) -> String {
    let shown: String =
        text.trim().chars().take(40).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("\"{shown}{}\"", if text.trim().chars().nth(40).is_some() { "..." } else { "" })
}

/// Whether `text` is one of the `choices`. Here and in every table of titles, `|` separates them.
pub fn is_one_of(text: &str, choices: &str) -> bool {
    choices.split('|').any(|choice| choice == text)
}

pub fn has_word(title: &str, words: &str) -> bool {
    title.split(' ').any(|word| is_one_of(word, words))
}

pub struct Header {
    pub written: StringRecord,
    pub titles: Vec<String>,
    places: HashMap<String, usize>,
}

impl Header {
    /// `translate` may put titles into English.
    pub fn new(written: StringRecord, translate: fn(&mut [String])) -> Self {
        let mut titles: Vec<String> = written.iter().map(title).collect();
        titles.truncate(titles.iter().rposition(|title| !title.is_empty()).map_or(0, |last| last + 1));
        translate(&mut titles);
        Self { places: titles.iter().cloned().zip(0..).collect(), titles, written }
    }

    /// Says what a column holds, where its own title does not.
    pub fn entitle(&mut self, place: usize, title: &str) {
        self.titles.resize(self.titles.len().max(place + 1), String::new());
        self.places.remove(&std::mem::replace(&mut self.titles[place], title.into()));
        self.places.insert(title.into(), place);
    }

    /// For a message.
    pub fn name(&self, place: usize) -> String {
        let written = self.written.get(place).map(str::trim).filter(|written| !written.is_empty());
        written.map_or_else(|| format!("column {}", place + 1), String::from)
    }

    /// The column with the first of these titles.
    pub fn place(&self, titles: &str) -> Option<usize> {
        titles.split('|').filter(|title| !title.is_empty()).find_map(|title| self.places.get(title).copied())
    }

    pub fn has(&self, titles: &str) -> bool {
        self.place(titles).is_some()
    }

    /// The columns that have a title.
    pub fn titled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.titles.iter().map(String::as_str).enumerate().filter(|(_, title)| !title.is_empty())
    }

    /// A column whose title a later one has too.
    pub fn repeated(&self) -> Option<usize> {
        self.titled().find(|(place, title)| self.places.get(*title) != Some(place)).map(|(place, _)| place)
    }
}
