//! The pipelines, buffers and textures behind a [`Drawing`].

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::{
    BindGroup, BindGroupEntries, BindGroupLayout, BindGroupLayoutEntries, BlendState, BufferUsages,
    ColorTargetState, ColorWrites, Extent3d, FilterMode, MipmapFilterMode,
    PipelineLayoutDescriptor, PrimitiveState, PrimitiveTopology, RawBufferVec, RawFragmentState,
    RawRenderPipelineDescriptor, RawVertexBufferLayout, RawVertexState, RenderPassDescriptor,
    RenderPipeline, Sampler, SamplerBindingType, SamplerDescriptor, ShaderModuleDescriptor,
    ShaderSource, ShaderStages, TexelCopyBufferLayout, TexelCopyTextureInfo, Texture,
    TextureDescriptor, TextureDimension, TextureFormat, TextureSampleType, TextureUsages,
    VertexAttribute, VertexFormat, VertexStepMode,
};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use pokar_scene::{Glyphs, Instance, Shader};

use super::Drawing;

/// The format that bevy_egui takes the camera's texture to have.
const TARGET: TextureFormat = TextureFormat::Rgba8UnormSrgb;

#[derive(Resource)]
pub(super) struct Gpu {
    layout: BindGroupLayout,
    sampler: Sampler,
    /// One for each [`Shader`].
    pipelines: [RenderPipeline; Shader::ALL.len()],
    /// The `instances` of each draw call.
    runs: Vec<(Shader, Range<u32>)>,
    instances: RawBufferVec<Instance>,
    /// `Globals` in `common.wgsl`.
    globals: RawBufferVec<[f32; 4]>,
    luma: Texture,
    chroma: Texture,
    glyphs: Texture,
    arms: Texture,
    /// Made again whenever one of the textures is.
    bind_group: Option<BindGroup>,
    frame_number: u64,
}

/// Copies the drawing straight from the main world to the GPU.
pub(super) fn upload(
    mut commands: Commands,
    gpu: Option<ResMut<Gpu>>,
    drawing: Extract<Res<Drawing>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    match gpu {
        Some(mut gpu) => gpu.upload(&drawing, &device, &queue),
        None => commands.insert_resource(Gpu::new(&device)),
    }
}

pub(super) fn draw(gpu: Option<Res<Gpu>>, view: ViewQuery<&ViewTarget>, mut ctx: RenderContext) {
    let Some(gpu) = gpu else { return };
    let (Some(bind_group), Some(instances)) = (&gpu.bind_group, gpu.instances.buffer()) else {
        return;
    };
    let mut pass = ctx.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("table"),
        color_attachments: &[Some(view.into_inner().get_unsampled_color_attachment())],
        ..default()
    });
    pass.set_bind_group(0, bind_group, &[]);
    pass.set_vertex_buffer(0, instances.slice(..));
    for (shader, run) in &gpu.runs {
        pass.set_render_pipeline(&gpu.pipelines[*shader as usize]);
        pass.draw(0..4, run.clone());
    }
}

impl Gpu {
    fn new(device: &RenderDevice) -> Self {
        let plane = || texture_2d(TextureSampleType::Float { filterable: true });
        let entries = (
            uniform_buffer_sized(false, None),
            sampler(SamplerBindingType::Filtering),
            plane(),
            plane(),
            plane(),
            plane(),
        );
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries);
        let layout = device.create_bind_group_layout("table", &entries);
        Self {
            pipelines: Shader::ALL.map(|shader| pipeline(device, &layout, shader)),
            layout,
            sampler: device.create_sampler(&SamplerDescriptor {
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: MipmapFilterMode::Linear,
                ..default()
            }),
            runs: Vec::new(),
            instances: RawBufferVec::new(BufferUsages::VERTEX),
            globals: RawBufferVec::new(BufferUsages::UNIFORM),
            luma: texture(device, TextureFormat::R8Unorm, (1, 1), 1),
            chroma: texture(device, TextureFormat::Rg8Unorm, (1, 1), 1),
            glyphs: texture(device, TextureFormat::R8Unorm, (1, 1), 1),
            arms: texture(device, TextureFormat::R8Unorm, (1, 1), 1),
            bind_group: None,
            frame_number: 0,
        }
    }

    fn upload(&mut self, drawing: &Drawing, device: &RenderDevice, queue: &RenderQueue) {
        self.upload_textures(drawing, device, queue);
        self.globals.clear();
        self.globals.extend(drawing.globals());
        self.globals.write_buffer(device, queue);
        let batch = drawing.batch();
        self.runs = batch.runs;
        self.instances.clear();
        self.instances.extend(batch.instances);
        self.instances
            .reserve(self.instances.len().next_power_of_two(), device);
        self.instances.write_buffer(device, queue);

        if self.bind_group.is_none()
            && let Some(globals) = self.globals.binding()
        {
            let [luma, chroma, glyphs, arms] = [&self.luma, &self.chroma, &self.glyphs, &self.arms]
                .map(|plane| plane.create_view(&default()));
            let entries = (globals, &self.sampler, &luma, &chroma, &glyphs, &arms);
            let entries = BindGroupEntries::sequential(entries);
            self.bind_group = Some(device.create_bind_group("table", &self.layout, &entries));
        }
    }

    fn upload_textures(&mut self, drawing: &Drawing, device: &RenderDevice, queue: &RenderQueue) {
        let levels = drawing.glyphs.levels();
        if self.glyphs.width() == 1 && !levels.is_empty() {
            self.glyphs = texture(
                device,
                TextureFormat::R8Unorm,
                Glyphs::SIZE,
                levels.len() as u32,
            );
            for (level, pixels) in levels.iter().enumerate() {
                write(queue, &self.glyphs, level as u32, pixels);
            }
            self.bind_group = None;
        }

        let frame = &drawing.frame;
        let size = (frame.width(), frame.height());
        let fits = 1..=device.limits().max_texture_dimension_2d as usize;
        if self.frame_number == drawing.frame_number
            || !fits.contains(&size.0)
            || !fits.contains(&size.1)
        {
            return;
        }
        self.frame_number = drawing.frame_number;
        if (self.luma.width() as usize, self.luma.height() as usize) != size {
            self.luma = texture(device, TextureFormat::R8Unorm, size, 1);
            self.chroma = texture(device, TextureFormat::Rg8Unorm, frame.chroma_size(), 1);
            self.bind_group = None;
        }
        write(queue, &self.luma, 0, frame.luma());
        write(queue, &self.chroma, 0, frame.chroma());

        let Some(arms) = &drawing.arms else { return };
        let size = arms.size();
        if fits.contains(&size.0) && fits.contains(&size.1) {
            if (self.arms.width() as usize, self.arms.height() as usize) != size {
                self.arms = texture(device, TextureFormat::R8Unorm, size, 1);
                self.bind_group = None;
            }
            write(queue, &self.arms, 0, arms.levels());
        }
    }
}

fn texture(
    device: &RenderDevice,
    format: TextureFormat,
    size: (usize, usize),
    levels: u32,
) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: None,
        size: Extent3d {
            width: size.0 as u32,
            height: size.1 as u32,
            depth_or_array_layers: 1,
        },
        mip_level_count: levels,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

/// Fills one level of a texture from rows with no padding.
fn write(queue: &RenderQueue, texture: &Texture, level: u32, pixels: &[u8]) {
    let size = texture.size().mip_level_size(level, TextureDimension::D2);
    let bytes_per_row = Some(pixels.len() as u32 / size.height);
    queue.write_texture(
        TexelCopyTextureInfo {
            mip_level: level,
            ..texture.as_image_copy()
        },
        pixels,
        TexelCopyBufferLayout {
            bytes_per_row,
            ..default()
        },
        size,
    );
}

fn pipeline(device: &RenderDevice, layout: &BindGroupLayout, shader: Shader) -> RenderPipeline {
    let module = device.create_and_validate_shader_module(ShaderModuleDescriptor {
        label: Some("table"),
        source: ShaderSource::Wgsl(shader.source().into()),
    });
    let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..default()
    });
    let attributes = [0, 1, 2, 3, 4].map(|shader_location| VertexAttribute {
        format: VertexFormat::Float32x4,
        offset: u64::from(shader_location) * VertexFormat::Float32x4.size(),
        shader_location,
    });
    device.create_render_pipeline(&RawRenderPipelineDescriptor {
        label: Some("table"),
        layout: Some(&layout),
        vertex: RawVertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: default(),
            buffers: &[RawVertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: VertexStepMode::Instance,
                attributes: &attributes,
            }],
        },
        fragment: Some(RawFragmentState {
            module: &module,
            entry_point: Some("fragment"),
            compilation_options: default(),
            targets: &[Some(ColorTargetState {
                format: TARGET,
                blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: ColorWrites::ALL,
            })],
        }),
        primitive: PrimitiveState {
            topology: PrimitiveTopology::TriangleStrip,
            ..default()
        },
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    })
}
