//! A line of text from the system's keyboard, which a `NativeActivity` cannot read for itself.
//!
//! With no Java class of ours there can be no listener. But a dialog's button and its dismissal can
//! each send a `Message` that runs a `FutureTask`, and a thread can wait for one of those.

use std::thread;

use jni::errors::Result;
use jni::objects::JObject;
use jni::refs::Global;

use super::java::{self, Java};
use crate::PhoneEvent;
use crate::phone::inbox::INBOX;

const BUTTON_POSITIVE: i32 = -1;
const BUTTON_NEGATIVE: i32 = -2;
/// `TYPE_CLASS_TEXT`, `TYPE_TEXT_FLAG_CAP_WORDS` and `TYPE_TEXT_FLAG_NO_SUGGESTIONS`.
const INPUT_TYPE: i32 = 0x1 | 0x2000 | 0x8_0000;
/// `SOFT_INPUT_STATE_ALWAYS_VISIBLE` and `SOFT_INPUT_ADJUST_PAN`.
const SHOW_KEYBOARD: i32 = 0x5 | 0x20;

/// Posts the answer when dropped, so that one comes whichever call fails.
struct Answer(Option<String>);

impl Drop for Answer {
    fn drop(&mut self) {
        INBOX.post(PhoneEvent::Text(self.0.take()));
    }
}

struct Dialog {
    field: Global<JObject<'static>>,
    accepted: Global<JObject<'static>>,
    dismissed: Global<JObject<'static>>,
}

pub(super) fn open(prompt: String, initial: String) {
    let answer = Answer(None);
    java::on_ui_thread(move |java| {
        let dialog = Dialog::show(java, &prompt, &initial)?;
        thread::spawn(move || {
            let wait = "get()Ljava/lang/Object;";
            if java::run(|java| java.call(&dialog.dismissed, wait, &[]).map(drop)).is_ok() {
                java::on_ui_thread(move |java| dialog.read(java, answer));
            }
        });
        Ok(())
    });
}

impl Dialog {
    fn show(java: &mut Java, prompt: &str, initial: &str) -> Result<Self> {
        let (context, of_context) = ([java.activity.into()], "(Landroid/content/Context;)V");
        let (prompt, initial) = (java.string(prompt)?, java.string(initial)?);
        let field = java.construct("android/widget/EditText", of_context, &context)?;
        java.call(&field, "setInputType(I)V", &[INPUT_TYPE.into()])?;
        java.call(
            &field,
            "setText(Ljava/lang/CharSequence;)V",
            &[(&initial).into()],
        )?;
        java.call(&field, "setSelectAllOnFocus(Z)V", &[true.into()])?;

        let builder = java.construct("android/app/AlertDialog$Builder", of_context, &context)?;
        let dialog = java
            .call(&builder, "create()Landroid/app/AlertDialog;", &[])?
            .l()?;
        java.call(
            &dialog,
            "setTitle(Ljava/lang/CharSequence;)V",
            &[(&prompt).into()],
        )?;
        java.call(&dialog, "setView(Landroid/view/View;)V", &[(&field).into()])?;

        let (accepted, on_accept) = signal(java)?;
        let buttons = [
            (BUTTON_POSITIVE, "OK", on_accept),
            (BUTTON_NEGATIVE, "Cancel", JObject::null()),
        ];
        for (which, label, message) in buttons {
            let label = java.string(label)?;
            let button = [which.into(), (&label).into(), (&message).into()];
            java.call(
                &dialog,
                "setButton(ILjava/lang/CharSequence;Landroid/os/Message;)V",
                &button,
            )?;
        }
        let (dismissed, on_dismiss) = signal(java)?;
        java.call(
            &dialog,
            "setDismissMessage(Landroid/os/Message;)V",
            &[(&on_dismiss).into()],
        )?;

        let window = java
            .call(&dialog, "getWindow()Landroid/view/Window;", &[])?
            .l()?;
        java.call(&window, "setSoftInputMode(I)V", &[SHOW_KEYBOARD.into()])?;
        java.call(&dialog, "show()V", &[])?;
        java.call(&field, "requestFocus()Z", &[])?;
        Ok(Self {
            field: java.env.new_global_ref(field)?,
            accepted,
            dismissed,
        })
    }

    /// A button's message is handled before the dismissal that it causes.
    fn read(&self, java: &mut Java, mut answer: Answer) -> Result<()> {
        if java.call(&self.accepted, "isDone()Z", &[])?.z()? {
            let text = java
                .call(&self.field, "getText()Landroid/text/Editable;", &[])?
                .l()?;
            answer.0 = Some(java.text(&text)?);
        }
        Ok(())
    }
}

/// A task that does nothing, and a message that completes it on this thread.
fn signal<'local>(
    java: &mut Java<'_, 'local>,
) -> Result<(Global<JObject<'static>>, JObject<'local>)> {
    // A bare `Thread` is a `Runnable` whose `run` is empty.
    let nothing = java.construct("java/lang/Thread", "()V", &[])?;
    let task = java.construct(
        "java/util/concurrent/FutureTask",
        "(Ljava/lang/Runnable;Ljava/lang/Object;)V",
        &[(&nothing).into(), (&JObject::null()).into()],
    )?;
    let looper = java.call(java.activity, "getMainLooper()Landroid/os/Looper;", &[])?;
    let handler = java.construct(
        "android/os/Handler",
        "(Landroid/os/Looper;)V",
        &[looper.borrow()],
    )?;
    let message = java.call_static(
        "android/os/Message",
        "obtain(Landroid/os/Handler;Ljava/lang/Runnable;)Landroid/os/Message;",
        &[(&handler).into(), (&task).into()],
    )?;
    Ok((java.env.new_global_ref(task)?, message.l()?))
}
