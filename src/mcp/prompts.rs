//! The prompts that a user can pick from their client's menu.

use rmcp::model::{GetPromptResult, Prompt, PromptMessage, Role};

pub struct Script {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    text: &'static str,
}

/// They are offered only where these tools are.
pub const NEEDED_TOOLS: [&str; 2] = ["set_targets", "get_trends"];

pub const SCRIPTS: [Script; 2] = [
    Script {
        name: "getting_started",
        title: "Get started",
        description: "Set up a profile, a goal and daily targets",
        text: "Help me set up my MacroMCP diary. Call get_profile, then ask in one message for whatever it lacks: my \
sex, birth date, height, present weight, how active I am outside training, whether I am pregnant or breastfeeding if \
that may apply, any allergies or diet, and what I would like to do: lose, gain, hold steady or only keep a diary. I may \
skip any of it. Store my answers with update_profile and log_measurement. If I have a goal, send it to set_targets as \
weight with per_week or by, and tell me its say. Work nothing out yourself, and if it refuses, tell me why and what it \
offers. Last, ask what I have eaten today, and log it.",
    },
    Script {
        name: "weekly_check_in",
        title: "Weekly check-in",
        description: "Review the week, and see whether the calories should change",
        text: "Let's do my weekly MacroMCP check-in. Call get_trends for the last seven days, including limits and \
missing_meals. If meals are missing, ask whether those days were complete, and use mark_day. Then call get_profile, and \
tell me briefly how I ate against my targets, my weight trend, maintenance.best with its range, and goal.say. Give me \
goal.check_in's reason. If it is due, ask whether I want its kcal, and only when I have answered call set_targets with \
check_in accept or skip. If I have no goal, offer to set one. Quote the server's figures; work nothing out yourself.",
    },
];

impl Script {
    pub fn named(name: &str) -> Option<&'static Self> {
        SCRIPTS.iter().find(|script| script.name == name)
    }

    pub fn listed(&self) -> Prompt {
        Prompt::new(self.name, Some(self.description), None).with_title(self.title)
    }

    pub fn result(&self) -> GetPromptResult {
        GetPromptResult::new(vec![PromptMessage::new_text(Role::User, self.text)]).with_description(self.description)
    }
}
