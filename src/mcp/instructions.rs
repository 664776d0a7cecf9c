//! What the model is told before it sees the tools.

const OPENING: &str = "MacroMCP is this user's food diary. You understand their words; the server checks every entry \
and does all the arithmetic, so never add up, scale or convert anything yourself, and quote only its numbers. Every reply \
has `now`, the user's local time.";

/// Each is left out with the toolset of the tool beside it.
const PARAGRAPHS: [(&str, &str); 4] = [
    (
        "log_food",
        "To log, call log_food once per meal with the user's exact words, their own amounts and units, and, for \
anything but a plain, unbranded single food or one of their own, your recall of its nutrition. Follow `next` in the reply: an ordinary meal \
is logged at once; otherwise put every question to the user in one message. Pass on `say`, which tells what was assumed. \
Say that something is logged only when status is committed. Correct an entry with supersede_log and take one out with \
remove_entry; never log it again. Read with get_day, search_log and get_trends.",
    ),
    (
        "set_targets",
        "set_targets turns a goal into targets, and get_profile says when it will be reached and whether calories should \
change.",
    ),
    ("get_training", "Read workouts and records with get_training."),
    ("plan_meal", "For what to eat, today or this week, call plan_meal."),
];

pub fn for_tools(offered: &[&str]) -> String {
    let paragraphs = PARAGRAPHS.iter().filter(|(tool, _)| offered.contains(tool)).map(|(_, text)| *text);
    Vec::from_iter([OPENING].into_iter().chain(paragraphs)).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_withheld_tool_is_not_named() {
        let text = super::for_tools(&["log_food", "get_training"]);
        assert!(text.contains("get_training") && !text.contains("plan_meal") && !text.contains("set_targets"));
    }
}
