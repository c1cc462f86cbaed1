//! Offers a file to other apps.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use android_activity::AndroidApp;
use jni::errors::Result;
use jni::objects::JObject;

use super::activity::toast;
use super::java::{self, APP, Java};
use crate::phone::export::{self, Route};

const FLAG_GRANT_READ_URI_PERMISSION: i32 = 1;

pub(super) fn start(file: PathBuf) {
    thread::spawn(move || {
        if let Err(error) = share(&file) {
            // A Java exception goes on with its stack trace.
            let error = error.to_string();
            toast(format!(
                "Could not share the file: {}",
                error.lines().next().unwrap_or_default()
            ));
        }
    });
}

fn share(file: &Path) -> std::result::Result<(), Box<dyn Error>> {
    let name = file.file_name().unwrap_or_default();
    let contents = fs::read(file)?;
    let message = crate::phone::message_in(file);
    let as_file = || export::route(AndroidApp::sdk_version(), &contents);
    match message.as_deref().map_or_else(as_file, Route::Text) {
        Route::Downloads => java::run(|java| {
            let uri = save_download(java, &name.to_string_lossy(), &contents)?;
            offer(
                java,
                export::media_type(file),
                "android.intent.extra.STREAM",
                "Landroid/os/Parcelable;",
                &uri,
            )
        })?,
        Route::Text(text) => java::run(|java| {
            let text = java.string(text)?;
            offer(
                java,
                "text/plain",
                "android.intent.extra.TEXT",
                "Ljava/lang/String;",
                &text,
            )
        })?,
        Route::Folder => {
            let folder = APP.get().and_then(AndroidApp::external_data_path);
            let copy = folder.ok_or("there is no shared storage")?.join(name);
            fs::write(&copy, contents)?;
            toast(format!("Saved as {}", copy.display()));
        }
    }
    Ok(())
}

/// Writes a file in `Download/PokAR`, and returns its content URI. Android numbers a repeated name.
fn save_download<'local>(
    java: &mut Java<'_, 'local>,
    name: &str,
    contents: &[u8],
) -> Result<JObject<'local>> {
    let values = java.construct("android/content/ContentValues", "()V", &[])?;
    for (column, value) in [("_display_name", name), ("relative_path", "Download/PokAR")] {
        let (column, value) = (java.string(column)?, java.string(value)?);
        let entry = [(&column).into(), (&value).into()];
        java.call(
            &values,
            "put(Ljava/lang/String;Ljava/lang/String;)V",
            &entry,
        )?;
    }
    let downloads = "android/provider/MediaStore$Downloads";
    let downloads = java.constant(downloads, "EXTERNAL_CONTENT_URI", "Landroid/net/Uri;")?;
    let resolver = "getContentResolver()Landroid/content/ContentResolver;";
    let resolver = java.call(java.activity, resolver, &[])?.l()?;
    let insert = "insert(Landroid/net/Uri;Landroid/content/ContentValues;)Landroid/net/Uri;";
    let uri = java
        .call(&resolver, insert, &[(&downloads).into(), (&values).into()])?
        .l()?;

    let open = "openOutputStream(Landroid/net/Uri;)Ljava/io/OutputStream;";
    let stream = java.call(&resolver, open, &[(&uri).into()])?.l()?;
    let bytes = java.env.byte_array_from_slice(contents)?;
    java.call(&stream, "write([B)V", &[(&bytes).into()])?;
    java.call(&stream, "close()V", &[])?;
    Ok(uri)
}

/// Opens the share sheet for an intent with one extra, whose JNI type is `kind`.
fn offer(
    java: &mut Java,
    media_type: &str,
    extra: &str,
    kind: &str,
    value: &JObject,
) -> Result<()> {
    let action = java.string("android.intent.action.SEND")?;
    let (media_type, extra) = (java.string(media_type)?, java.string(extra)?);
    let intent = java.construct(
        "android/content/Intent",
        "(Ljava/lang/String;)V",
        &[(&action).into()],
    )?;
    java.call(
        &intent,
        "setType(Ljava/lang/String;)Landroid/content/Intent;",
        &[(&media_type).into()],
    )?;
    let put = format!("putExtra(Ljava/lang/String;{kind})Landroid/content/Intent;");
    java.call(&intent, &put, &[(&extra).into(), value.into()])?;
    java.call(
        &intent,
        "addFlags(I)Landroid/content/Intent;",
        &[FLAG_GRANT_READ_URI_PERMISSION.into()],
    )?;
    let chooser = java.call_static(
        "android/content/Intent",
        "createChooser(Landroid/content/Intent;Ljava/lang/CharSequence;)Landroid/content/Intent;",
        &[(&intent).into(), (&JObject::null()).into()],
    )?;
    java.call(
        java.activity,
        "startActivity(Landroid/content/Intent;)V",
        &[chooser.borrow()],
    )?
    .v()
}
