//! A self-contained HTML document.

use html_escape::{encode_double_quoted_attribute, encode_text};

/// `style` and `body` are markup, and the rest is text.
pub fn page(title: &str, metas: &[(&str, &str)], style: &str, body: &str) -> String {
    let meta = |(name, content): &(&str, &str)| {
        format!("<meta name=\"{name}\" content=\"{}\">", encode_double_quoted_attribute(content))
    };
    format!(
        "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">{}<title>{}</title><style>{style}</style></head>\
         <body>{body}</body></html>",
        metas.iter().map(meta).collect::<String>(),
        encode_text(title)
    )
}
