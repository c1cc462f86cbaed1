//! Prints the table's shaders as JSON: a vertex and a fragment shader in GLSL for each of the
//! scene's `Shader`s, in order. Its one argument is the folder of the WGSL.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use naga::back::glsl::{Options, PipelineOptions, Version, Writer};
use naga::proc::BoundsCheckPolicies;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use serde_json::{Map, Value, json};

const SHADERS: [&str; 5] = ["picture", "felt", "washes", "pieces", "arms"];

/// One entry point's GLSL. The WGSL name of each of its textures goes into `textures`.
fn translate(
    module: &Module,
    (shader_stage, entry_point): (ShaderStage, &str),
    textures: &mut Map<String, Value>,
) -> Result<String, Box<dyn Error>> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module)?;
    // The default options turn the picture upside down, so that a fragment's position is as in WGSL.
    let options = Options {
        version: Version::Embedded {
            version: 300,
            is_webgl: true,
        },
        ..Options::default()
    };
    let pipeline = PipelineOptions {
        shader_stage,
        entry_point: entry_point.to_owned(),
        multiview: None,
    };
    let (mut source, checks) = (String::new(), BoundsCheckPolicies::default());
    let reflection =
        Writer::new(&mut source, module, &info, &options, &pipeline, checks)?.write()?;
    for (uniform, mapping) in reflection.texture_mapping {
        textures.insert(
            uniform,
            json!(module.global_variables[mapping.texture].name),
        );
    }
    Ok(source)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name the folder of the WGSL")?);
    let read = |name: &str| fs::read_to_string(folder.join(name).with_extension("wgsl"));
    let mut programs = Vec::new();
    for name in SHADERS {
        let module = naga::front::wgsl::parse_str(&(read("common")? + &read(name)?))?;
        let mut textures = Map::new();
        let vertex = translate(&module, (ShaderStage::Vertex, "vertex"), &mut textures)?;
        let fragment = translate(&module, (ShaderStage::Fragment, "fragment"), &mut textures)?;
        programs.push(json!({"vertex": vertex, "fragment": fragment, "textures": textures}));
    }
    println!("{:#}", Value::from(programs));
    Ok(())
}
