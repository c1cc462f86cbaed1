//! The activity: its life, its window's posture, and its small services.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use android_activity::AndroidApp;
use jni::errors::Result;
use jni::objects::{JObject, JObjectArray, JString};

use super::java::{self, APP, Java};
use crate::Insets;
use crate::phone::inbox::{INBOX, Posture};
use crate::phone::permission::Consent;

/// Well under the five seconds after which Android says that an app is not responding.
const WATCH_PERIOD: Duration = Duration::from_millis(500);
const CAMERA_PERMISSION: &str = "android.permission.CAMERA";
const BUZZ_MILLISECONDS: i64 = 80;

unsafe extern "C" {
    /// Unlike `exit`, this runs no destructors under the framework's threads.
    safe fn _exit(status: i32) -> !;
}

/// Gives this crate the activity. Call it first, from `android_main`.
///
/// The process then ends with the activity. winit ignores the activity's end, which would hang the
/// app, and cannot start twice in a process. Nothing is lost: a move is on disk before it shows.
pub fn attach(app: AndroidApp) {
    if APP.set(app).is_err() {
        _exit(0);
    }
    thread::spawn(|| {
        while !matches!(java::run(is_destroyed), Ok(true)) {
            // winit has no event for new insets, nor for a half turn.
            measure_soon();
            thread::sleep(WATCH_PERIOD);
        }
        _exit(0);
    });
}

fn is_destroyed(java: &mut Java) -> Result<bool> {
    java.call(java.activity, "isDestroyed()Z", &[])?.z()
}

/// Brings the posture in [`INBOX`] up to date, without waiting.
pub(super) fn measure_soon() {
    static QUEUED: AtomicBool = AtomicBool::new(false);
    if !QUEUED.swap(true, Ordering::Relaxed) {
        java::on_ui_thread(|java| {
            QUEUED.store(false, Ordering::Relaxed);
            measure(java)
        });
    }
}

fn measure(java: &mut Java) -> Result<()> {
    let window = java
        .call(java.activity, "getWindow()Landroid/view/Window;", &[])?
        .l()?;
    let view = java
        .call(&window, "getDecorView()Landroid/view/View;", &[])?
        .l()?;
    let display = java
        .call(&view, "getDisplay()Landroid/view/Display;", &[])?
        .l()?;
    let insets = java
        .call(
            &view,
            "getRootWindowInsets()Landroid/view/WindowInsets;",
            &[],
        )?
        .l()?;
    // Both are null until the window is on the display.
    if !display.is_null() && !insets.is_null() {
        let [left, top, right, bottom] = covered(java, &insets)?.map(|pixels| pixels as f32);
        INBOX.set_posture(Posture {
            insets: Insets {
                left,
                top,
                right,
                bottom,
            },
            rotation: 90 * java.call(&display, "getRotation()I", &[])?.i()?,
        });
    }
    Ok(())
}

/// The pixels under system bars and cutouts, clockwise from the left. The keyboard is left out: it
/// only ever opens for a dialog.
fn covered(java: &mut Java, insets: &JObject) -> Result<[i32; 4]> {
    let (api_level, mut sides) = (AndroidApp::sdk_version(), [0; 4]);
    if api_level >= 30 {
        let kinds = "android/view/WindowInsets$Type";
        let bars = java.call_static(kinds, "systemBars()I", &[])?.i()?;
        let cutout = java.call_static(kinds, "displayCutout()I", &[])?.i()?;
        let both = [(bars | cutout).into()];
        let insets = java
            .call(insets, "getInsets(I)Landroid/graphics/Insets;", &both)?
            .l()?;
        for (side, name) in sides.iter_mut().zip(["left", "top", "right", "bottom"]) {
            *side = java.int_field(&insets, name)?;
        }
        return Ok(sides);
    }
    let cutout = match api_level {
        28.. => java
            .call(
                insets,
                "getDisplayCutout()Landroid/view/DisplayCutout;",
                &[],
            )?
            .l()?,
        _ => JObject::null(),
    };
    for (side, name) in sides.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
        *side = java
            .call(insets, &format!("getStableInset{name}()I"), &[])?
            .i()?;
        if !cutout.is_null() {
            *side = java
                .call(&cutout, &format!("getSafeInset{name}()I"), &[])?
                .i()?
                .max(*side);
        }
    }
    Ok(sides)
}

pub(super) fn camera_consent(java: &mut Java) -> Result<Consent> {
    const PERMISSION_GRANTED: i32 = 0;
    let name = java.string(CAMERA_PERMISSION)?;
    let check = "checkSelfPermission(Ljava/lang/String;)I";
    if java.call(java.activity, check, &[(&name).into()])?.i()? == PERMISSION_GRANTED {
        return Ok(Consent::Granted);
    }
    let focused = java.call(java.activity, "hasWindowFocus()Z", &[])?.z()?;
    Ok(Consent::Withheld { focused })
}

pub(super) fn ask_for_camera(java: &mut Java) -> Result<()> {
    let name = java.string(CAMERA_PERMISSION)?;
    let names = JObjectArray::<JString>::new(java.env, 1, &name)?;
    let request = "requestPermissions([Ljava/lang/String;I)V";
    java.call(java.activity, request, &[(&names).into(), 0.into()])?
        .v()
}

pub(super) fn vibrate(java: &mut Java) -> Result<()> {
    const DEFAULT_AMPLITUDE: i32 = -1;
    let name = java.string("vibrator")?;
    let service = "getSystemService(Ljava/lang/String;)Ljava/lang/Object;";
    let vibrator = java.call(java.activity, service, &[(&name).into()])?.l()?;
    let effect = java.call_static(
        "android/os/VibrationEffect",
        "createOneShot(JI)Landroid/os/VibrationEffect;",
        &[BUZZ_MILLISECONDS.into(), DEFAULT_AMPLITUDE.into()],
    )?;
    java.call(
        &vibrator,
        "vibrate(Landroid/os/VibrationEffect;)V",
        &[effect.borrow()],
    )?
    .v()
}

/// Shows a message for a few seconds, even when there is no window to show it in.
pub fn toast(message: String) {
    const LENGTH_LONG: i32 = 1;
    java::on_ui_thread(move |java| {
        let message = java.string(&message)?;
        let toast = java.call_static(
            "android/widget/Toast",
            "makeText(Landroid/content/Context;Ljava/lang/CharSequence;I)Landroid/widget/Toast;",
            &[java.activity.into(), (&message).into(), LENGTH_LONG.into()],
        )?;
        java.call(&toast.l()?, "show()V", &[])?.v()
    });
}
