use clap::{CommandFactory, Parser};

use super::Cli;

/// The `pokar` command of each line under the help's heading of examples, without the shell's
/// pipes, redirections and comments.
fn examples(command: &mut clap::Command) -> Vec<Vec<String>> {
    let help = command.render_long_help().to_string();
    let lines = help.lines().skip_while(|line| !line.starts_with("Example"));
    let words = |line: &str| {
        let rest = &line[line.find("pokar")?..];
        let text = rest.split(['|', '>', '<', ')']).next()?;
        Some(shlex::split(text).unwrap_or_else(|| panic!("an open quote in {line}")))
    };
    lines.filter_map(words).collect()
}

#[test]
fn every_help_has_an_example_that_can_be_typed() {
    let mut root = Cli::command().term_width(0);
    root.build();
    let mut pages = vec![(None, examples(&mut root))];
    for command in root.get_subcommands_mut() {
        let name = command.get_name().to_owned();
        if name != "help" {
            pages.push((Some(name), examples(command)));
        }
    }
    for (name, examples) in pages {
        let is_own = |words: &Vec<String>| words.get(1) == name.as_ref();
        assert!(examples.iter().any(is_own), "{name:?} has no example");
        for words in examples {
            if let Err(error) = Cli::try_parse_from(&words) {
                panic!("{}\n{error}", words.join(" "));
            }
        }
    }
}

#[test]
fn every_command_and_option_is_explained() {
    let root = Cli::command();
    for command in root.get_subcommands().chain([&root]) {
        assert!(command.get_about().is_some(), "{command}");
        for argument in command.get_arguments() {
            let id = argument.get_id();
            assert!(argument.get_help().is_some(), "{command}: {id}");
        }
    }
}

#[test]
fn no_option_answers_a_bad_number_in_a_librarys_words() {
    let mut refused = 0;
    for command in Cli::command().get_subcommands() {
        for argument in command
            .get_arguments()
            .filter(|it| it.get_action().takes_values())
        {
            for text in ["", "1x", "62.5", "99999999999999999999"] {
                let option = argument.get_long().map(|long| format!("--{long}={text}"));
                let words = [
                    "pokar",
                    command.get_name(),
                    option.as_deref().unwrap_or(text),
                ];
                let said = Cli::try_parse_from(words)
                    .err()
                    .map(|error| error.to_string());
                let said = said.unwrap_or_default();
                refused += usize::from(said.contains("is not a number"));
                for jargon in [
                    "invalid digit",
                    "invalid float",
                    "empty string",
                    "target type",
                ] {
                    assert!(!said.contains(jargon), "{said}");
                }
            }
        }
    }
    assert!(refused > 40, "only {refused} numbers were refused");
}
