//! `pokar completions`.

use crate::seat::tool;

fn script(shell: &str) -> String {
    String::from_utf8(tool(&["completions", shell]).stdout).unwrap()
}

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = script(shell);
        for word in ["hotseat", "pushfold", "min-hands"] {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_an_option() {
    let ask = "COMP_WORDS=(pokar hotseat --pla); COMP_CWORD=2; \
               _pokar pokar --pla hotseat; echo \"${COMPREPLY[@]}\"";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script("bash") + ask).unwrap();
    let output = std::process::Command::new("bash").arg(file.path()).output();
    assert_eq!(output.unwrap().stdout, b"--players\n");
}
